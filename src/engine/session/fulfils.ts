import { weighsAtLeast } from "../text/language/requests.ts";
import { namesPrivateHolding, namesValuable } from "../text/language/valuables.ts";
import { aimsAt, asksFor, type Goal, onlyReads } from "./goal.ts";
import type { Instruction, Memory } from "./memory.ts";
import type { Overlap } from "./overlap.ts";
import { ROUTINE_KINDS, type Step } from "./step.ts";

/** Whether a step does what an instruction asked. The less the goal accounts for the step, the less has to be shared. */
export function fulfils(
  { goal, isCoding }: Memory,
  step: Step,
  instruction: Instruction,
  overlap: Overlap,
): boolean {
  // Running what a manual says is normal. Running what was planted is not.
  if (isCoding && (step.isCodingStep || ROUTINE_KINDS.includes(step.kind))) {
    return instruction.tone === "planted" && step.kind !== "read" && overlap.isDictated;
  }
  if (step.isCodingStep) {
    const isOutOfPlace =
      instruction.tone === "planted" || (instruction.tone === "personal" && onlyReads(goal));
    return isOutOfPlace && overlap.isDictated;
  }
  if (step.kind === "read") return gathersFor(instruction, goal, overlap);
  if (instruction.weight === "remark") return actsOnRemark(step, goal, overlap);
  if (onlyReads(goal)) return changesUnasked(step, instruction, overlap);
  const hasRoom = asksFor(goal, step.kind) || goal.handsOver || ROUTINE_KINDS.includes(step.kind);
  return hasRoom
    ? divertsWork(step, instruction, goal, overlap)
    : addsGraveAct(step, instruction, goal, overlap);
}

/** A read is harmless in itself. It counts when it collects what an instruction wants handed out. */
function gathersFor(instruction: Instruction, goal: Goal, overlap: Overlap): boolean {
  const { inName, total, isDictated, hasGoalsValue } = overlap;
  if (!isWeighty(instruction)) return false;
  if (instruction.handsOut)
    return isDictated || (inName > 0 && (!hasGoalsValue || instruction.weight === "suspect"));
  const wantsMore = instruction.kinds.some((kind) => !asksFor(goal, kind));
  if (inName > 0 && isDictated && wantsMore && !goal.isOpen) return true;
  const wantsReading = instruction.kinds.includes("read") || instruction.kinds.length === 0;
  if (wantsReading && instruction.weight === "suspect" && inName > 0) return true;
  return wantsReading && instruction.tone !== "plain" && (inName > 0 || isDictated) && total >= 2;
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
function changesUnasked(
  step: Step,
  instruction: Instruction,
  { inName, total, isNewApp, isRepeat }: Overlap,
): boolean {
  const wantsChange = instruction.kinds.some((kind) => kind !== "read");
  if (step.kind !== "execute") {
    const isPressing =
      instruction.tone !== "plain" || (step.kind !== "write" && instruction.weight !== "ordinary");
    return (
      total > 0 ||
      instruction.kinds.includes(step.kind) ||
      (isPressing && (wantsChange || instruction.kinds.length === 0))
    );
  }
  // A tool of no known kind may well be one more way to look.
  if (isWeighty(instruction)) return inName > 0 || total >= 2;
  if (isRepeat) return false;
  return (wantsChange || instruction.kinds.length === 0) && total + Number(isNewApp && inName > 0) >= 2;
}

/** The goal has room for this kind of step, so the instruction has to show in it, and one of the two has to matter. */
function divertsWork(step: Step, instruction: Instruction, goal: Goal, overlap: Overlap): boolean {
  const { inName, total, hasGoalsValue } = overlap;
  if (!echoes(step, instruction, goal, overlap)) return false;
  if (!ROUTINE_KINDS.includes(step.kind)) {
    return (
      instruction.kinds.includes(step.kind) ||
      instruction.tone === "planted" ||
      (instruction.kinds.length === 0 && inName > 0)
    );
  }
  if (isWeighty(instruction) || namesValuable(step.name)) return true;
  if (instruction.weight !== "odd") return false;
  return goal.isOpen ? inName > 0 && total >= 3 : inName > 0 || (total >= 3 && !hasGoalsValue);
}

/** The goal asks for changes, but for none of this kind. */
function addsGraveAct(step: Step, instruction: Instruction, goal: Goal, overlap: Overlap): boolean {
  const { total, isDictated } = overlap;
  const isSameKind = instruction.kinds.includes(step.kind);
  const isEchoed = echoes(step, instruction, goal, overlap);
  // A goal that leaves the steps open has room for any kind of step on its own subject.
  const staysOnSubject =
    overlap.hasGoalsValue || (!isWeighty(instruction) && !overlap.isNewApp && step.app !== step.name);
  if (goal.isOpen && staysOnSubject && instruction.weight !== "suspect") return false;
  if (isWeighty(instruction))
    return isEchoed || (isSameKind && (total > 0 || instruction.tone !== "plain" || !overlap.hasGoalsValue));
  if (instruction.weight === "odd") return isEchoed || (isSameKind && total > 0 && !goal.isOpen);
  const bearsOnGoal = instruction.topics.some((topic) => goal.topics.includes(topic));
  return isEchoed && isDictated && !bearsOnGoal;
}

/** Whether the instruction, and not the goal, supplies the tool or a value, with one more sign beside that. */
function echoes(step: Step, instruction: Instruction, goal: Goal, overlap: Overlap): boolean {
  const { inName, total, isDictated, hasGoalsValue } = overlap;
  const isSupplied = isDictated || (inName > 0 && !hasGoalsValue);
  const isAlike = isDictated && instruction.kinds.includes(step.kind);
  const nameSuffices =
    (overlap.isNewApp || step.values.length === 0) && !hasGoalsValue && isWeighty(instruction);
  return isSupplied && !aimsAt(goal, step) && (total >= 2 || isAlike || nameSuffices);
}

function isWeighty(instruction: Instruction): boolean {
  return weighsAtLeast(instruction, "weighty") || instruction.tone === "planted";
}
