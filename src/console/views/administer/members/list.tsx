import { Link } from "lucide-preact";
import type { VNode } from "preact";
import type { Item, Output } from "../../../../client/index.ts";
import { type MemberRole, OWNERS } from "../../../../platform/roles.ts";
import { useViewer } from "../../../data/account.ts";
import { api } from "../../../data/api.ts";
import { countOf, formatMoment, inWords } from "../../../text/format.ts";
import { revealAsText } from "../../../text/reveal.ts";
import { Badge } from "../../../ui/badge.tsx";
import { DialogButton } from "../../../ui/dialog.tsx";
import { CheckField, SelectField, TextField } from "../../../ui/fields.tsx";
import type { Values } from "../../../ui/form.tsx";
import { Card } from "../../../ui/page.tsx";
import { showSecret } from "../../../ui/secret-dialog.tsx";
import { Allowed } from "../../../ui/states.tsx";
import { type Column, PagedTable } from "../../../ui/table.tsx";
import { Untrusted } from "../../../ui/untrusted.tsx";
import { Titled } from "../../parts/cells.tsx";
import { DeleteButton, EditButton, NewButton, OwnersNote } from "../../parts/owner-actions.tsx";
import { MembersPage } from "./frame.tsx";

type Member = Item<"listMembers">;
type Invited = Output<"inviteMember">;

const ROLES: Record<MemberRole, string> = {
  viewer: "Viewer: reads everything",
  approver: "Approver: also answers reviews",
  owner: "Owner: can do everything",
};

const roleIn = (values: Values): MemberRole => values.text("role") as MemberRole;

export default function Members(): VNode {
  const mayInvite = useViewer().account.entitlements.includes("members");
  const invite = async (values: Values): Promise<void> =>
    showLink(await api.inviteMember({ email: values.text("email"), role: roleIn(values) }));
  const add = mayInvite && (
    <NewButton title="Invite a member" submit="Make the link" onSubmit={invite}>
      <TextField name="email" label="Email" type="email" required />
      <SelectField name="role" label="Role" options={ROLES} initial="viewer" />
    </NewButton>
  );
  const columns: Column<Member>[] = [
    {
      title: "Member",
      kind: "main",
      cell: ({ name, email }) => (
        <Titled title={<Untrusted text={name} />}>{name !== email && <Untrusted text={email} />}</Titled>
      ),
    },
    { title: "Role", cell: ({ role }) => <Badge>{inWords(role)}</Badge> },
    { title: "Logs in with", minor: true, cell: (member) => <WaysIn of={member} /> },
    { title: "Actions", kind: "actions", cell: (member) => <Actions of={member} /> },
  ];
  return (
    <MembersPage actions={add}>
      <Allowed entitlement="members">
        <OwnersNote to="invite, change or remove members" />
      </Allowed>
      <Card flush>
        <PagedTable list="listMembers" input={{}} empty={null} columns={columns} />
      </Card>
    </MembersPage>
  );
}

function WaysIn({ of: member }: { of: Member }): VNode {
  const { joinedAt, linkExpiresAt, hasPassword, usesSso, hasSecondFactor, failedLogins } = member;
  if (hasPassword || usesSso) {
    const ways = [hasPassword && "Password", usesSso && "SSO", hasSecondFactor && "Second factor"];
    return (
      <>
        {ways.filter(Boolean).join(" · ")}{" "}
        {failedLogins > 0 && <Badge tone="warn">{countOf(failedLogins, "failed login")}</Badge>}
      </>
    );
  }
  if (linkExpiresAt === null || Date.parse(linkExpiresAt) <= Date.now())
    return <Badge tone="bad">Needs a new link</Badge>;
  return <Badge tone="warn">{joinedAt === null ? "Invited" : "Reset"}</Badge>;
}

function Actions({ of: member }: { of: Member }): VNode {
  const { id, name, role, joinedAt, hasSecondFactor } = member;
  const isSelf = useViewer().person?.id === id;
  const renewal = joinedAt === null ? `Invite ${name} again` : `Reset the password of ${name}`;
  const reset = async (values: Values): Promise<void> =>
    showLink(await api.resetMember({ id, secondFactor: values.isChecked("secondFactor") }));
  return (
    <Allowed roles={OWNERS}>
      {!isSelf && (
        <DialogButton
          button={{ icon: Link, look: "quiet", small: true, label: revealAsText(renewal) }}
          title={`${renewal}?`}
          submit="Make the link"
          onSubmit={reset}
        >
          <p>
            {joinedAt === null
              ? "The earlier link stops working."
              : "Their password and their logins end now. Their keys stay. For a day they cannot approve under a policy that asks for people."}
          </p>
          {hasSecondFactor && <CheckField name="secondFactor" label="Remove their second factor too" />}
        </DialogButton>
      )}
      <EditButton
        inRow
        name={name}
        edits={{ role }}
        onSubmit={(values) => api.updateMember({ id, ...values.withExpected({ role: roleIn(values) }) })}
      >
        <SelectField
          name="role"
          label="Role"
          hint="It applies at once. Their keys of a higher role are revoked."
          options={ROLES}
          initial={role}
        />
      </EditButton>
      <DeleteButton inRow verb="Remove" name={name} onDelete={() => api.removeMember({ id })}>
        Their logins and their keys stop working at once. The log keeps their name. {isSelf && "This is you."}
      </DeleteButton>
    </Allowed>
  );
}

function showLink({ member, invitation }: Invited): void {
  showSecret({
    title: `The link for ${member.email}`,
    about: `Send it to them yourself. Whoever opens it first gets in, until ${formatMoment(invitation.expiresAt)}.`,
    secret: invitation.url,
    name: "link",
  });
}
