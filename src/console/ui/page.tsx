import "./page.css";
import { ChevronLeft } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useEffect } from "preact/hooks";
import { revealAsText } from "../text/reveal.ts";
import { Tabs } from "./choice.tsx";
import { Untrusted } from "./untrusted.tsx";

export interface PageProps {
  readonly title: string;
  /** One sentence on what the page is for, or a row of badges. */
  readonly lead?: ComponentChildren;
  readonly actions?: ComponentChildren;
  readonly back?: { readonly href: string; readonly label: string };
  /** Links to its sibling views: each path with its words. */
  readonly tabs?: Readonly<Record<string, string>>;
  readonly children: ComponentChildren;
}

export function Page({ title, lead, actions, back, tabs, children }: PageProps): VNode {
  useEffect(() => {
    document.title = `${revealAsText(title)} · Gatehouse`;
  }, [title]);
  return (
    <div class="page">
      <header class="page-header">
        <div class="grow">
          {back && (
            <a class="back" href={back.href}>
              <ChevronLeft size={14} aria-hidden />
              {back.label}
            </a>
          )}
          <h1>
            <Untrusted text={title} />
          </h1>
          {lead && <div class="lead">{lead}</div>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </header>
      {tabs && <Tabs label={title} links={tabs} />}
      {children}
    </div>
  );
}

interface CardProps {
  readonly title?: string;
  readonly lead?: ComponentChildren;
  readonly actions?: ComponentChildren;
  /** Without padding, for a table or a list. */
  readonly flush?: boolean;
  readonly children: ComponentChildren;
}

export function Card({ title, lead, actions, flush = false, children }: CardProps): VNode {
  return (
    <section class="card" aria-label={title}>
      {title && (
        <header class="card-header">
          <div class="grow">
            <h2>{title}</h2>
            {lead && <p class="muted small">{lead}</p>}
          </div>
          {actions && <div class="row">{actions}</div>}
        </header>
      )}
      <div class={flush ? "card-flush" : "card-body stack"}>{children}</div>
    </section>
  );
}

/** Names and their values. A value that is absent leaves its row out. */
export function Facts({ of }: { of: Readonly<Record<string, ComponentChildren>> }): VNode {
  const present = Object.entries(of).filter(([, value]) => value || value === 0);
  return (
    <dl class="facts">
      {present.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
