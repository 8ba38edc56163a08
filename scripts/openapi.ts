// Prints the OpenAPI document, as the Worker serves it.
import { openApiDocument } from "../src/features/reference/openapi.ts";
import { importWorkerCode } from "./import-worker-code.ts";

const { FEATURES } = await importWorkerCode(() => import("../src/app.ts"));
console.log(JSON.stringify(openApiDocument(FEATURES)));
