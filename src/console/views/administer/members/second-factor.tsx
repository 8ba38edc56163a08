import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Output } from "../../../../client/index.ts";
import { api } from "../../../data/api.ts";
import { countOf } from "../../../text/format.ts";
import { CodeBlock } from "../../../ui/code.tsx";
import { DialogButton, FormDialog } from "../../../ui/dialog.tsx";
import type { Values } from "../../../ui/form.tsx";
import { QrCode } from "../../../ui/qr-code.tsx";
import { showSecret } from "../../../ui/secret-dialog.tsx";
import { ActionRow } from "../../parts/action-row.tsx";
import { CodeField } from "../../parts/password-fields.tsx";
import { type Profile, ProofField, proofIn } from "./proof-fields.tsx";

interface Props {
  readonly profile: Profile;
}

function showCodes({ recoveryCodes }: { recoveryCodes: readonly string[] }): void {
  showSecret({
    title: "Your recovery codes",
    about: "Each logs you in once, in place of the app.",
    secret: recoveryCodes.join("\n"),
    name: "list",
  });
}

export function SecondFactor({ profile }: Props): VNode {
  const isOn = profile.member.hasSecondFactor;
  const Controls = isOn ? Manage : SetUp;
  const about = isOn
    ? `On, with ${countOf(profile.recoveryCodesLeft, "recovery code")} left.`
    : "Off. With it, logging in also takes a code from an authenticator app.";
  return (
    <ActionRow title="Second factor" about={about}>
      <Controls profile={profile} />
    </ActionRow>
  );
}

function SetUp({ profile }: Props): VNode {
  const [started, setStarted] = useState<Output<"startSecondFactor">>();
  const start = async (values: Values): Promise<void> =>
    setStarted(await api.startSecondFactor(proofIn(values)));
  const confirm = async (setup: string, values: Values): Promise<void> =>
    showCodes(await api.confirmSecondFactor({ setup, code: values.text("code") }));
  return (
    <>
      <DialogButton
        button={{ children: "Add a second factor" }}
        title="Add a second factor"
        submit="Continue"
        onSubmit={start}
        readsOnly
      >
        <p>Have an authenticator app at hand. Turning it on ends your other logins.</p>
        <ProofField of={profile} />
      </DialogButton>
      {started && (
        <FormDialog
          title="Scan this with the app"
          submit="Turn it on"
          onSubmit={(values) => confirm(started.setup, values)}
          onClose={() => setStarted(undefined)}
        >
          <QrCode text={started.uri} label="The secret as a QR code" />
          <CodeBlock text={started.secret} copy />
          <CodeField hint="The six digits that the app then shows." />
        </FormDialog>
      )}
    </>
  );
}

function Manage({ profile }: Props): VNode {
  const bothIn = (values: Values): { password: string; code: string } => ({
    ...proofIn(values),
    code: values.text("code"),
  });
  const renew = async (values: Values): Promise<void> =>
    showCodes(await api.renewRecoveryCodes(bothIn(values)));
  return (
    <>
      <DialogButton
        button={{ children: "New recovery codes" }}
        title="Replace your recovery codes?"
        submit="Replace them"
        onSubmit={renew}
      >
        <ProofField of={profile} />
        <CodeField />
      </DialogButton>
      <DialogButton
        button={{ children: "Turn off" }}
        title="Turn off your second factor?"
        submit="Turn it off"
        look="danger"
        onSubmit={(values) => api.removeSecondFactor(bothIn(values))}
      >
        <ProofField of={profile} />
        <CodeField />
      </DialogButton>
    </>
  );
}
