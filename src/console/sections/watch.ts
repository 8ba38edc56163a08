import { Inbox, LayoutDashboard, Network, Plug, ScrollText, Siren } from "lucide-preact";
import type { Section, View } from "../shell/section.ts";
import { WaitingCount } from "../views/approvals/waiting.tsx";

const inbox: View["load"] = () => import("../views/inbox/inbox.tsx");

function detection(name: "AnomalyView" | "CampaignView" | "PatternView"): View["load"] {
  return async () => ({ default: (await import("../views/inbox/detection.tsx"))[name] });
}

export const home: Section = {
  destinations: [
    {
      label: "Overview",
      icon: LayoutDashboard,
      views: [{ at: "", load: () => import("../views/overview/overview.tsx") }],
    },
    {
      label: "Approvals",
      icon: Inbox,
      Count: WaitingCount,
      views: [{ at: "/approvals/:id?", load: () => import("../views/approvals/inbox.tsx") }],
    },
    {
      label: "Connect",
      icon: Plug,
      views: [{ at: "/connect", load: () => import("../views/start/connect.tsx") }],
    },
  ],
};

export const watch: Section = {
  title: "Watch",
  destinations: [
    {
      label: "Log",
      icon: ScrollText,
      views: [
        { at: "/log", load: () => import("../views/log/log.tsx") },
        { at: "/log/:id", load: () => import("../views/log/entry.tsx") },
        { at: "/decisions/:id", load: () => import("../views/log/entry.tsx") },
        { at: "/sessions/:id", load: () => import("../views/log/session.tsx") },
      ],
    },
    {
      label: "Inbox",
      icon: Siren,
      views: [
        { at: "/inbox", load: inbox },
        ...["/incidents", "/anomalies", "/campaigns", "/patterns"].map((at) => ({ at, load: inbox })),
        { at: "/incidents/:id", load: () => import("../views/inbox/incident.tsx") },
        { at: "/anomalies/:id", load: detection("AnomalyView") },
        { at: "/campaigns/:id", load: detection("CampaignView") },
        { at: "/patterns/:id", load: detection("PatternView") },
      ],
    },
    {
      label: "Surface",
      icon: Network,
      views: [{ at: "/surface", load: () => import("../views/surface/surface.tsx") }],
    },
  ],
};
