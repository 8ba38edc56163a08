import type { VNode } from "preact";
import type { Grant } from "../../../client/index.ts";
import { describeGrant } from "../../text/grants.ts";
import { Untrusted } from "../../ui/untrusted.tsx";

export function Grants({ grants }: { grants: readonly Grant[] }): VNode {
  return (
    <ul>
      {grants.map((grant, index) => (
        <li key={index}>
          <Untrusted text={describeGrant(grant)} />
        </li>
      ))}
    </ul>
  );
}
