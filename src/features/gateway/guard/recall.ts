import { invalid } from "../../../platform/errors.ts";
import type { History, Passage } from "../protocol.ts";
import type { Turn } from "../request.ts";
import { hostSessionOf } from "./coding-agents.ts";
import type { Checkpoint, Marks, PassageMark, Screening } from "./marks.ts";

export const MAX_PASSAGES = 20_000;
/** Some servers number their calls from zero in each reply. Such an id names no conversation. */
const MIN_UNIQUE_ID_LENGTH = 20;
const MAX_IDS_SOUGHT = 16;

/** A passage, with what is known of it. */
export interface Entry {
  readonly passage: Passage;
  /** Absent until it has been screened. */
  screening?: Screening | undefined;
  /** Whether the conversation's session has been told of it. */
  readonly isTold: boolean;
  /** Whether its screening is known to have found nothing at all. */
  isClean?: boolean | undefined;
}

/** What the gateway knows of a request's conversation. */
export interface Recalled {
  readonly conversationId: string;
  readonly entries: readonly Entry[];
  readonly digest: string;
  /** The latest that the request leads to. */
  readonly checkpoint: Checkpoint | undefined;
  /** Set where the provider holds the earlier turns. It has no checkpoint if the gateway did not see them. */
  readonly parent?: { readonly checkpoint: Checkpoint | undefined } | undefined;
}

export function isUnique(id: string | undefined): id is string {
  return id !== undefined && id.length >= MIN_UNIQUE_ID_LENGTH;
}

/**
 * Finds the conversation by its name, else by an id that one of its replies had, else by its history. A history
 * leads to its conversation only once, so two that begin alike never go on in the same session.
 */
export async function recall(turn: Turn, marks: Marks): Promise<Recalled> {
  const history = turn.protocol.historyOf(turn.body);
  const { passages, answered, parentId } = history;
  if (passages.length > MAX_PASSAGES) throw invalid("", `has more than ${MAX_PASSAGES} messages and results`);
  const { earlier, whole } = marks.digestsOf(history);

  const parentKey = parentId === undefined ? undefined : marks.keyOf("id", parentId);
  const idKeys = latestIdsOf(history).map((id) => marks.keyOf("id", id));
  const surestFirst = [
    { key: marks.keyOf("unanswered", whole), takes: true },
    ...[...(parentKey ? [parentKey] : []), ...idKeys].map((key) => ({ key })),
    ...(answered > 0 ? [{ key: marks.keyOf("answered", earlier), takes: true }] : []),
  ];
  const found = await marks.read<Checkpoint>(surestFirst);
  const all = surestFirst.flatMap(({ key }) => found.get(key) ?? []);

  const name = turn.conversationName ?? hostSessionOf(turn);
  const conversationId = name
    ? marks.keyOf("id", `name ${name}`)
    : (all[0]?.conversationId ?? crypto.randomUUID());
  const own = all.filter((each) => each.conversationId === conversationId);
  const repeated = own.find(({ digest }) => digest === whole);
  const continued = repeated ?? own.find(({ digest }) => digest === earlier);
  const known = continued ? entriesAt(continued, repeated ? passages : passages.slice(0, answered)) : [];
  const others = await entriesByText(turn, marks, passages.slice(known.length), conversationId);
  return {
    conversationId,
    entries: [...known, ...others],
    digest: whole,
    checkpoint: own.find(({ calls }) => calls !== undefined),
    parent: parentKey === undefined ? undefined : { checkpoint: found.get(parentKey) },
  };
}

function latestIdsOf({ ids }: History): string[] {
  return ids.slice(-MAX_IDS_SOUGHT).filter(isUnique).toReversed();
}

function entriesAt({ screenings }: Checkpoint, passages: readonly Passage[]): Entry[] {
  return passages.map((passage, position) => ({
    passage,
    screening: screenings[position] ?? {},
    isTold: true,
  }));
}

/**
 * For what no checkpoint covers: the new passages, or all of a history that was edited or compacted. The last is
 * what the request is about, so it is screened even if the same text came earlier.
 */
async function entriesByText(
  { caller }: Turn,
  marks: Marks,
  passages: readonly Passage[],
  conversationId: string,
): Promise<Entry[]> {
  const keys = passages.slice(0, -1).map((passage) => marks.keyOfPassage(passage));
  const found = await marks.read<PassageMark>(keys.map((key) => ({ key })));
  return passages.map((passage, position) => {
    const mark = found.get(keys[position] ?? "");
    const isTold = mark?.conversationId === conversationId;
    const holds = mark && (isTold || mark.version === caller.account.version);
    const screening = holds ? { isWithheld: mark.isWithheld, hasSecret: mark.hasSecret } : undefined;
    return { passage, screening, isTold, isClean: mark?.isClean };
  });
}
