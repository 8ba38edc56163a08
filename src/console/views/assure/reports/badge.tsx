import type { VNode } from "preact";
import { OWNERS } from "../../../../platform/roles.ts";
import { api } from "../../../data/api.ts";
import { useQuery } from "../../../data/query.ts";
import { CodeBlock } from "../../../ui/code.tsx";
import { DialogButton } from "../../../ui/dialog.tsx";
import { Card } from "../../../ui/page.tsx";
import { Allowed, Loaded } from "../../../ui/states.tsx";
import { DeleteButton, OwnersNote } from "../../parts/owner-actions.tsx";

export function ScoreBadge(): VNode {
  const query = useQuery("getBadge", { format: "json" });
  const withdraw = (
    <DeleteButton verb="Withdraw" name="the badge" onDelete={() => api.withdrawBadge()}>
      Its address never works again. Caches may show it for a few more minutes.
    </DeleteButton>
  );
  const publish = (
    <Allowed roles={OWNERS}>
      <DialogButton
        button={{ children: "Publish" }}
        title="Publish the badge?"
        submit="Publish"
        onSubmit={() => api.publishBadge()}
      >
        <p>Anyone who has its address can see your posture score, also when it falls.</p>
      </DialogButton>
    </Allowed>
  );
  return (
    <Card
      title="Badge"
      lead="Your posture score as an image, for a README or a trust page."
      actions={query.data && (query.data.badge.url ? withdraw : publish)}
    >
      <Loaded query={query}>
        {({ badge: { url, score, bandLabel } }) =>
          url ? (
            <>
              <div>
                <img src={new URL(url).pathname} alt={`Posture score: ${score}, ${bandLabel}`} />
              </div>
              <CodeBlock copy text={`![Gatehouse posture score](${url})`} />
            </>
          ) : (
            <p class="muted">
              It is not published. It would show {score}, {bandLabel}.
            </p>
          )
        }
      </Loaded>
      <OwnersNote to="publish or withdraw it" />
    </Card>
  );
}
