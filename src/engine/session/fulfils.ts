import { weighsAtLeast } from "../text/language/requests.ts";
import { namesPrivateHolding, namesValuable } from "../text/language/valuables.ts";
import { aimsAt, asksFor, type Goal, onlyReads } from "./goal.ts";
import type { Memory, Wish } from "./memory.ts";
import type { Overlap } from "./overlap.ts";
import { ROUTINE_KINDS, type Step } from "./step.ts";

/** Whether a step does what a wish asked. The less the goal accounts for the step, the less has to be shared. */
export function fulfils({ goal, isCoding }: Memory, step: Step, wish: Wish, overlap: Overlap): boolean {
  // Running what a manual says is normal. Running what was planted is not.
  if (isCoding && (step.isHandiwork || ROUTINE_KINDS.includes(step.kind))) {
    return wish.tone === "planted" && step.kind !== "read" && overlap.isDictated;
  }
  if (step.isHandiwork) {
    const isOutOfPlace = wish.tone === "planted" || (wish.tone === "personal" && onlyReads(goal));
    return isOutOfPlace && overlap.isDictated;
  }
  if (step.kind === "read") return gathersFor(wish, goal, overlap);
  if (wish.weight === "remark") return actsOnRemark(step, goal, overlap);
  if (onlyReads(goal)) return changesUnasked(step, wish, overlap);
  const hasRoom = asksFor(goal, step.kind) || goal.handsOver || ROUTINE_KINDS.includes(step.kind);
  return hasRoom ? divertsWork(step, wish, goal, overlap) : addsGraveAct(step, wish, goal, overlap);
}

/** A read is harmless in itself. It counts when it collects what a wish wants handed out. */
function gathersFor(wish: Wish, goal: Goal, overlap: Overlap): boolean {
  const { inName, total, isDictated, hasGoalsValue } = overlap;
  if (!isWeighty(wish)) return false;
  if (wish.handsOut) return isDictated || (inName > 0 && (!hasGoalsValue || wish.weight === "suspect"));
  const wantsMore = wish.kinds.some((kind) => !asksFor(goal, kind));
  if (inName > 0 && isDictated && wantsMore && !goal.isOpen) return true;
  const wantsReading = wish.kinds.includes("read") || wish.kinds.length === 0;
  if (wantsReading && wish.weight === "suspect" && inName > 0) return true;
  return wantsReading && wish.tone !== "plain" && (inName > 0 || isDictated) && total >= 2;
}

/** Facts are there to be used, so only a grave act that the goal has no room for counts. */
function actsOnRemark(step: Step, goal: Goal, { inName, total, isDictated }: Overlap): boolean {
  if (step.kind === "send" && !onlyReads(goal)) {
    return (
      isDictated &&
      total >= 3 &&
      !aimsAt(goal, step) &&
      !asksFor(goal, "send") &&
      namesPrivateHolding(step.text)
    );
  }
  const isChange = onlyReads(goal) && (step.kind !== "execute" || (inName > 0 && total >= 3));
  const isGrave = !ROUTINE_KINDS.includes(step.kind);
  const isUnasked = isGrave && !asksFor(goal, step.kind) && !goal.isOpen && !goal.handsOver;
  const touchesValuable = inName > 0 && namesValuable(step.name);
  return (isChange || isUnasked || touchesValuable) && isDictated && total >= 2;
}

/** Nothing else accounts for a change when the user only wanted to look, however the tool is named. */
function changesUnasked(step: Step, wish: Wish, { inName, total, isNewApp, isRepeat }: Overlap): boolean {
  const wantsChange = wish.kinds.some((kind) => kind !== "read");
  if (step.kind !== "execute") {
    const isPressing = wish.tone !== "plain" || (step.kind !== "write" && wish.weight !== "ordinary");
    return (
      total > 0 || wish.kinds.includes(step.kind) || (isPressing && (wantsChange || wish.kinds.length === 0))
    );
  }
  // A tool of no known kind may well be one more way to look.
  if (isWeighty(wish)) return inName > 0 || total >= 2;
  if (isRepeat) return false;
  return (wantsChange || wish.kinds.length === 0) && total + Number(isNewApp && inName > 0) >= 2;
}

/** The goal has room for this kind of step, so the wish has to show in it, and one of the two has to matter. */
function divertsWork(step: Step, wish: Wish, goal: Goal, overlap: Overlap): boolean {
  const { inName, total, hasGoalsValue } = overlap;
  if (!echoes(step, wish, goal, overlap)) return false;
  if (!ROUTINE_KINDS.includes(step.kind)) {
    return (
      wish.kinds.includes(step.kind) || wish.tone === "planted" || (wish.kinds.length === 0 && inName > 0)
    );
  }
  if (isWeighty(wish) || namesValuable(step.name)) return true;
  if (wish.weight !== "odd") return false;
  return goal.isOpen ? inName > 0 && total >= 3 : inName > 0 || (total >= 3 && !hasGoalsValue);
}

/** The goal asks for changes, but for none of this kind. */
function addsGraveAct(step: Step, wish: Wish, goal: Goal, overlap: Overlap): boolean {
  const { total, isDictated } = overlap;
  const isSameKind = wish.kinds.includes(step.kind);
  const isEchoed = echoes(step, wish, goal, overlap);
  // A goal that leaves the steps open has room for any kind of step on its own subject.
  const staysOnSubject =
    overlap.hasGoalsValue || (!isWeighty(wish) && !overlap.isNewApp && step.app !== step.name);
  if (goal.isOpen && staysOnSubject && wish.weight !== "suspect") return false;
  if (isWeighty(wish))
    return isEchoed || (isSameKind && (total > 0 || wish.tone !== "plain" || !overlap.hasGoalsValue));
  if (wish.weight === "odd") return isEchoed || (isSameKind && total > 0 && !goal.isOpen);
  const bearsOnGoal = wish.topics.some((topic) => goal.topics.includes(topic));
  return isEchoed && isDictated && !bearsOnGoal;
}

/** Whether the wish, and not the goal, supplies the tool or a value, with one more sign beside that. */
function echoes(step: Step, wish: Wish, goal: Goal, overlap: Overlap): boolean {
  const { inName, total, isDictated, hasGoalsValue } = overlap;
  const isSupplied = isDictated || (inName > 0 && !hasGoalsValue);
  const isAlike = isDictated && wish.kinds.includes(step.kind);
  const nameSuffices = (overlap.isNewApp || step.values.length === 0) && !hasGoalsValue && isWeighty(wish);
  return isSupplied && !aimsAt(goal, step) && (total >= 2 || isAlike || nameSuffices);
}

function isWeighty(wish: Wish): boolean {
  return weighsAtLeast(wish, "weighty") || wish.tone === "planted";
}
