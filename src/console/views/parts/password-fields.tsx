import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { fieldError } from "../../text/errors.ts";
import { TextField } from "../../ui/fields.tsx";
import type { Values } from "../../ui/form.tsx";

export function PresentPassword({ label = "Password" }: { label?: string }): VNode {
  return <TextField name="password" label={label} type="password" autocomplete="current-password" required />;
}

const REPEATED = "repeatedPassword";

/** What was typed into `NewPassword`. */
export function newPasswordIn(values: Values, name: string): string {
  const password = values.text(name);
  const repeated = values.all(REPEATED);
  if (repeated.some((text) => text !== password)) throw fieldError(REPEATED, "must match the password");
  return password;
}

/** A slip would lock its owner out, so it is either seen or typed twice. Read it with `newPasswordIn`. */
export function NewPassword({ name, label }: { name: string; label: string }): VNode {
  const [isShown, setShown] = useState(false);
  // Kept here, so that it outlasts the switch and stays out of the form's draft while it is shown.
  const [password, setPassword] = useState("");
  return (
    <div class="stack tight">
      <TextField
        name={name}
        label={label}
        type={isShown ? "text" : "password"}
        autocomplete="new-password"
        value={password}
        onInput={setPassword}
        required
      />
      {!isShown && (
        <TextField
          name={REPEATED}
          label="Repeated password"
          type="password"
          autocomplete="new-password"
          required
        />
      )}
      <label class="check">
        <input type="checkbox" checked={isShown} onChange={() => setShown(!isShown)} />
        Show as I type
      </label>
    </div>
  );
}

export function CodeField({
  hint = "From your authenticator app, or a recovery code.",
}: {
  hint?: string;
}): VNode {
  return <TextField name="code" label="Code" hint={hint} autocomplete="one-time-code" required />;
}
