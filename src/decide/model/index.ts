export { accessFailure, regionFailure } from "./access.ts";
export { Circuit } from "./circuit.ts";
export { type Consultation, consult, isUnsure, type Matter, modelStatus } from "./consult.ts";
export { ModelFailure } from "./failure.ts";
export { lineOf, type Model, ModelHeaderError, modelFor, operatorModel } from "./model.ts";
export type { StepDoubt } from "./prompt.ts";
export { CHAT_PATH, chatUsage } from "./providers/openai.ts";
export { NO_TOKENS } from "./providers/provider.ts";
export { post, readJson, requestedWait } from "./transport.ts";
