import { LogOut, Menu, SunMoon, X } from "lucide-preact";
import { Fragment, type VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { exec, useLocation } from "preact-iso/router";
import { PLANS } from "../../plans/catalog.ts";
import { useViewer } from "../data/account.ts";
import { api } from "../data/api.ts";
import { endSession } from "../data/session.ts";
import { SECTIONS } from "../sections/index.ts";
import { inWords } from "../text/format.ts";
import { Button } from "../ui/button.tsx";
import { toast } from "../ui/toast.tsx";
import { Untrusted } from "../ui/untrusted.tsx";
import { Brand } from "./brand.tsx";
import { type Destination, OPTIONAL_ID } from "./section.ts";
import { toggleTheme } from "./theme.ts";

/** A side bar, which on a phone folds into a menu. */
export function Navigation(): VNode {
  const { path } = useLocation();
  const [isOpen, setOpen] = useState(false);
  useEffect(() => setOpen(false), [path]);
  return (
    <header class={isOpen ? "sidebar open" : "sidebar"}>
      <div class="sidebar-top">
        <Brand />
        <button
          type="button"
          class="button quiet"
          aria-label="Menu"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          {isOpen ? <X size={20} aria-hidden /> : <Menu size={20} aria-hidden />}
        </button>
      </div>
      <nav aria-label="Console">
        {SECTIONS.map(({ title, destinations }) => (
          <Fragment key={title}>
            {title && <p class="sidebar-title">{title}</p>}
            {destinations.map((destination) => (
              <Link key={destination.label} destination={destination} onFollow={() => setOpen(false)} />
            ))}
          </Fragment>
        ))}
      </nav>
      <Identity />
    </header>
  );
}

function Link({
  destination: { label, icon: Icon, Count, views },
  onFollow,
}: {
  destination: Destination;
  onFollow: () => void;
}): VNode {
  const { path } = useLocation();
  const isCurrent = views.some(({ at }) => exec(path, `/console${at}`));
  return (
    <a
      href={`/console${views[0].at.replace(OPTIONAL_ID, "")}`}
      aria-current={isCurrent ? "page" : undefined}
      onClick={onFollow}
    >
      <Icon size={16} strokeWidth={1.75} aria-hidden />
      <span class="grow">{label}</span>
      {Count && <Count />}
    </a>
  );
}

function Identity(): VNode {
  const { account, credential, person } = useViewer();
  const logOut = async (): Promise<void> => {
    try {
      if (credential.kind === "login") await api.logout();
    } catch {
      toast("This browser has forgotten the login, but the service could not be told to end it.", "bad");
    }
    endSession();
  };
  return (
    <div class="identity">
      <div class="grow">
        <a class="truncate" href="/console/profile" title={person?.email}>
          <Untrusted text={person?.name ?? account.email} />
        </a>
        <span class="truncate muted">
          {inWords(credential.role)} · {PLANS[account.plan].name}
        </span>
      </div>
      <Button look="quiet" small icon={SunMoon} label="Switch between light and dark" onClick={toggleTheme} />
      <Button look="quiet" small icon={LogOut} label="Log out" onClick={logOut} />
    </div>
  );
}
