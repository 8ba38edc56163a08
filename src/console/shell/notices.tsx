import "./notices.css";
import type { VNode } from "preact";
import { OWNERS } from "../../platform/roles.ts";
import { useHasRole } from "../data/account.ts";
import { type Notices, useNotices } from "../data/notices.ts";
import { Time } from "../ui/time.tsx";
import { Untrusted } from "../ui/untrusted.tsx";

const OWNERS_NAMED = 3;

/** What is wrong with the account, above every view. */
export function AccountNotices(): VNode {
  const { notices = [], owners = [] } = useNotices() ?? {};
  return (
    <section class="notices stack tight" aria-label="Notices" aria-live="polite">
      {notices.map(({ stopsAgents, title, cause, until, remedy, consolePath }) => (
        <p key={title + cause} class={`notice tone-${stopsAgents ? "bad" : "warn"}`}>
          <strong>
            <Untrusted text={title} />.
          </strong>{" "}
          <Untrusted text={cause} />{" "}
          {until && (
            <>
              It lasts until <Time exact at={until} />.{" "}
            </>
          )}
          <a href={consolePath}>{remedy}</a>. <WhomToAsk owners={owners} />
        </p>
      ))}
    </section>
  );
}

function WhomToAsk({ owners }: Pick<Notices, "owners">): VNode | null {
  if (useHasRole(OWNERS)) return null;
  const addresses = owners.slice(0, OWNERS_NAMED).map(({ email }) => email);
  return <Untrusted text={`That takes an owner: ask ${addresses.join(" or ") || "one"}.`} />;
}
