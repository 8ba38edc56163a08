import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Output } from "../../client/index.ts";
import type { Role } from "../../platform/roles.ts";

export type Viewer = Output<"getAccount">;

export const ViewerContext = createContext<Viewer | undefined>(undefined);

/** The account, and the key or login through which it is seen. */
export function useViewer(): Viewer {
  const viewer = useContext(ViewerContext);
  if (!viewer) throw new Error("useViewer needs a session.");
  return viewer;
}

export function useHasRole(roles: readonly Role[]): boolean {
  return roles.includes(useViewer().credential.role);
}
