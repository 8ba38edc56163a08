import { createHash } from "node:crypto";
import { callAccount } from "../../db/account/api.ts";
import type { MessagePlace } from "../../db/account/commit.ts";
import type { MessagePiece } from "../../db/records.ts";
import type { Abridged } from "../../decide/request.ts";
import { type Masker, maskerOf } from "../../engine/index.ts";
import { keyedHash } from "../../platform/encryption.ts";
import { type ChatContext, labelsOf } from "./request.ts";
import { inputOf, type Texts } from "./texts.ts";

/** A shorter message is cheaper to store again than to index and refer to. */
const MIN_INDEXED_LENGTH = 128;
/** How many messages a turn may add and still be found to continue the last. A reply has up to 128 tool calls. */
const PREFIXES_SOUGHT = 160;
/** Clients often rewrite their last messages for the next turn. */
const PREFIXES_KEPT = 4;
const KEY_LENGTH = 32;

/** Stands for the message at `position` or, as a prefix, for all up to and including it. */
type Keyed = Omit<MessagePlace, "decisionId">;

/**
 * What to store of these messages: the text of those that the history lacks, and references to the others.
 * They are recognised by their text, so a client that edits its history has the edit stored.
 */
export async function abridge(context: ChatContext, { texts, channel }: Texts): Promise<Abridged> {
  const { services, accountId } = context;
  // Erasing one customer must not take the text that another's entries refer to.
  const scope = JSON.stringify([accountId, labelsOf(context), channel]);
  const keyOf = (kind: string, text: string): string =>
    keyedHash(services.settings, [kind, scope, text]).slice(0, KEY_LENGTH);

  const prefixes = prefixHashes(texts).map(
    ({ position, hash }): Keyed => ({ position, key: keyOf("messages", hash) }),
  );
  const messageKeys = texts.map((text) =>
    text.length >= MIN_INDEXED_LENGTH ? keyOf("message", text) : undefined,
  );
  const sought = [...prefixes.map(({ key }) => key), ...messageKeys.filter((key) => key !== undefined)];
  const found = await callAccount(services.env, accountId, (account) => account.findMessages(sought));
  const places = new Map(found.map((place) => [place.key, place]));

  const continued = prefixes.map(({ key }) => places.get(key)).findLast((place) => place !== undefined);
  const start = continued ? continued.position + 1 : 0;
  const messages: MessagePiece[] = continued
    ? [{ decisionId: continued.decisionId, from: 0, count: start }]
    : [];
  const keys = prefixes.slice(-PREFIXES_KEPT).filter(({ position }) => position >= start);
  const added: string[] = [];
  let masker: Masker | undefined;

  for (const [position, text] of texts.entries()) {
    if (position < start) continue;
    const key = messageKeys[position];
    const place = key && places.get(key);
    if (place) {
      refer(messages, place);
      continue;
    }
    // What an earlier message shows to be a secret is masked in this one too.
    masker ??= maskerOf(inputOf({ texts, channel }));
    const masked = masker.text(text);
    added.push(masked);
    messages.push({ length: masked.length });
    if (key) keys.push({ key, position });
  }
  return { input: inputOf({ texts: added, channel }), messages, keys };
}

function prefixHashes(texts: readonly string[]): { position: number; hash: string }[] {
  const running = createHash("sha256");
  return texts.flatMap((text, position) => {
    running.update(JSON.stringify(text));
    return position >= texts.length - PREFIXES_SOUGHT ? { position, hash: running.copy().digest("hex") } : [];
  });
}

/** Lengthens the last reference where this message follows on from it. */
function refer(messages: MessagePiece[], { decisionId, position }: MessagePlace): void {
  const last = messages.at(-1);
  if (last && "decisionId" in last && last.decisionId === decisionId && last.from + last.count === position) {
    messages[messages.length - 1] = { ...last, count: last.count + 1 };
  } else {
    messages.push({ decisionId, from: position, count: 1 });
  }
}
