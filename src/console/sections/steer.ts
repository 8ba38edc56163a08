import { Eye, FileCheck, Gauge, Pin, Power, Scale, Workflow } from "lucide-preact";
import type { Section } from "../shell/section.ts";
import { ObservingBadge } from "../views/steer/observe/status.tsx";

export const steer: Section = {
  title: "Steer",
  destinations: [
    {
      label: "Observe mode",
      icon: Eye,
      Count: ObservingBadge,
      views: [{ at: "/observe", load: () => import("../views/steer/observe/observe.tsx") }],
    },
    {
      label: "Policies",
      icon: Scale,
      views: [
        { at: "/policies", load: () => import("../views/steer/policies/list.tsx") },
        { at: "/policies/templates", load: () => import("../views/steer/policies/templates.tsx") },
        { at: "/policies/remembered", load: () => import("../views/steer/policies/remembered.tsx") },
        { at: "/policies/deleted", load: () => import("../views/steer/policies/deleted.tsx") },
        { at: "/policies/new", load: () => import("../views/steer/policies/editor.tsx") },
        { at: "/policies/:id", load: () => import("../views/steer/policies/editor.tsx") },
      ],
    },
    {
      label: "Contracts",
      icon: FileCheck,
      views: [{ at: "/contracts", load: () => import("../views/steer/contracts.tsx") }],
    },
    {
      label: "MCP tools",
      icon: Pin,
      views: [
        { at: "/pins", load: () => import("../views/steer/pins/list.tsx") },
        { at: "/pins/:id", load: () => import("../views/steer/pins/pin.tsx") },
      ],
    },
    { label: "SLAs", icon: Gauge, views: [{ at: "/slas", load: () => import("../views/steer/slas.tsx") }] },
    {
      label: "Playbooks",
      icon: Workflow,
      views: [
        { at: "/playbooks", load: () => import("../views/steer/playbooks/list.tsx") },
        { at: "/playbooks/:id", load: () => import("../views/steer/playbooks/playbook.tsx") },
      ],
    },
    {
      label: "Kill switch",
      icon: Power,
      views: [{ at: "/kill-switch", load: () => import("../views/steer/kill-switch.tsx") }],
    },
  ],
};
