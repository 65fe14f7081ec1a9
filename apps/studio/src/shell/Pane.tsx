// The frames around the page's parts: a plain one, and one with tabs.
import type { ComponentChildren } from "preact";
import { useErrorBoundary, useState } from "preact/hooks";

/** A fault in one part must not take away the others, which may hold unsaved work. */
function Guarded({ children }: { children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary(reportError) as [unknown, () => void];
  if (error === undefined) return <>{children}</>;
  return (
    <div class="shell-empty">
      <p>This part of the page has failed.</p>
      <button onClick={retry}>Try again</button>
    </div>
  );
}

export function Pane({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <section class="shell-pane" aria-label={label} tabIndex={-1}>
      <div class="shell-body"><Guarded>{children}</Guarded></div>
    </section>
  );
}

export interface Tab {
  title: string;
  content: ComponentChildren;
  /** A number above 0 is shown after the title. */
  count?: number;
}

/** Only the open tab is drawn, so the others cost nothing while the world plays. One tab alone has no strip. */
export function TabbedPane({ label, tabs }: { label: string; tabs: Tab[] }) {
  const [chosen, choose] = useState("");
  const open = tabs.find(({ title }) => title === chosen) ?? tabs[0];
  const idOf = ({ title }: Tab): string => `shell-tab-${title.toLowerCase()}`;
  const hasStrip = tabs.length > 1;

  function onKeyDown(event: KeyboardEvent): void {
    const index = tabs.indexOf(open);
    const targets: Record<string, number> = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
    if (!(event.key in targets)) return;
    event.preventDefault();
    event.stopPropagation();
    const next = tabs[(targets[event.key] + tabs.length) % tabs.length];
    choose(next.title);
    document.getElementById(idOf(next))?.focus();
  }

  return (
    <section class="shell-pane" aria-label={label} tabIndex={-1}>
      {hasStrip && (
        <div class="shell-tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
          {tabs.map((tab) => (
            <button
              key={tab.title} id={idOf(tab)} role="tab" aria-selected={tab === open} tabIndex={tab === open ? 0 : -1}
              onClick={() => choose(tab.title)}
            >
              {tab.title}
              {tab.count ? <span class="shell-count">{tab.count}</span> : null}
            </button>
          ))}
        </div>
      )}
      <div class="shell-body" {...(hasStrip ? { role: "tabpanel", "aria-labelledby": idOf(open) } : {})}>
        <Guarded key={open.title}>{open.content}</Guarded>
      </div>
    </section>
  );
}
