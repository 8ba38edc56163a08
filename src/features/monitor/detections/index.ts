import type { Feature } from "../../../http/feature.ts";
import { runDetectors } from "./follow.ts";
import { forgetDetections } from "./forget.ts";
import { detectionRoutes } from "./routes.ts";

export const detection: Feature = {
  name: "Detection",
  routes: detectionRoutes,
  onHistory: runDetectors,
  forget: forgetDetections,
};
