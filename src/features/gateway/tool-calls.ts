import * as z from "zod";
import type { Action } from "../../engine/index.ts";
import { unquotedJson } from "../decisions/index.ts";

const functionCall = z.looseObject({ name: z.string().min(1), arguments: z.string().nullish() });
const customCall = z.looseObject({ name: z.string().min(1), input: z.string().nullish() });

// A call of any other kind cannot be judged, so it must not parse.
const toolCall = z
  .looseObject({ function: functionCall.nullish(), custom: customCall.nullish() })
  .refine((call) => call.function || call.custom);

/** The members of an assistant's message that make a client run something. */
export const callingMessage = z.looseObject({
  tool_calls: z.array(toolCall).nullish(),
  function_call: functionCall.nullish(),
});

export type CallingMessage = z.output<typeof callingMessage>;

/** A message's calls as the actions that `/api/authorize` would be sent. */
export function actionsOf({ tool_calls, function_call }: CallingMessage): Action[] {
  const calls = [...(tool_calls ?? []), { function: function_call, custom: undefined }];
  return calls.flatMap(({ function: named, custom }) => [
    ...(named ? [actionOf(named.name, unquotedJson(named.arguments ?? ""))] : []),
    ...(custom ? [actionOf(custom.name, { input: custom.input?.toWellFormed() ?? "" })] : []),
  ]);
}

function actionOf(name: string, given: unknown): Action {
  return { type: "tool", tool: name.toWellFormed(), arguments: given };
}
