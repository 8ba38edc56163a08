import { GatehouseError } from "../../client/errors.ts";
import type { Issue } from "../../platform/errors.ts";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The fields that the service refused. Each message continues a sentence that begins with the field. */
export function issuesOf(error: unknown): readonly Issue[] {
  return error instanceof GatehouseError && Array.isArray(error.body.issues) ? error.body.issues : [];
}

/** If an edit was refused as stale: the fields that someone else has changed, with their present values. */
export function changesOf(error: unknown): object | undefined {
  const changed = error instanceof GatehouseError ? error.body.changed : undefined;
  return typeof changed === "object" && changed !== null ? changed : undefined;
}

/** For a fault that a form finds itself. It is shown at the field, as the service's are. */
export function fieldError(path: string, message: string): GatehouseError {
  return new GatehouseError("VALIDATION_ERROR", `${path} ${message}.`, {
    body: { issues: [{ path, message }] },
  });
}
