import type { PipelineNode, Statement } from "unbash";
import { nameOf } from "../../facts/losses-terms.ts";
import type { Shell } from "./state.ts";

/** Looking takes a round trip, which is worth it only if what follows can destroy something. */
const MAY_DESTROY = /\b(?:rm|rmdir|rimraf|shred|find|rsync|clean|reset|checkout|restore)\b/;

const TESTS = /^(?:test|\[|false)$/;

/** Whether this statement, which has just been followed, has a `cd` that may have left the shell where it was. */
export function mayNotHaveEntered({ command, end }: Statement, shell: Shell): boolean {
  const isDestructive = (): boolean => MAY_DESTROY.test(shell.source.slice(end));
  if (command.type === "AndOr") {
    const [test, last] = command.commands.slice(-2);
    const isTest = test?.type === "TestCommand" || TESTS.test(programOf(test));
    return isTest && programOf(last) === "cd" && isDestructive();
  }
  // After any other command, the folder may have been made.
  const isFirstCd = command.type === "Command" && shell.effects.length === 1 && programOf(command) === "cd";
  return (
    isFirstCd && isDestructive() && shell.lookUp("files", ".", nameOf({ shallow: true }))?.isMissing === true
  );
}

function programOf(node: PipelineNode | undefined): string {
  return (node?.type === "Command" && node.name?.value) || "";
}
