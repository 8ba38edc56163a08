import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/layout.css";
import { render } from "preact";
import { App } from "./shell/app.tsx";
import { ignoreRepeatedPresses } from "./shell/repeats.ts";
import { applyTheme, savedTheme } from "./shell/theme.ts";

try {
  decodeURIComponent(location.pathname);
} catch {
  // The router would throw on it. Once escaped, it shows the not-found page.
  history.replaceState(null, "", location.pathname.replaceAll("%", "%25"));
}

applyTheme(savedTheme());
ignoreRepeatedPresses();
render(<App />, document.body);
