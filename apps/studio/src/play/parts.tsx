// Small pieces that several panels use.
import { stateColour } from "../chart/colours";
import type { Place } from "../protocol";
import { reveal } from "../sheets";

/** Returns "1 agent" or "12,000 agents". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Returns a form's submit handler, which keeps the browser from leaving the page. */
export function submitting(action: () => unknown): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    action();
  };
}

/** A link to a cell or a row. It is nothing if the place is unknown. */
export function CellLink({ file, row, column }: Partial<Place> & { column?: number }) {
  if (!file) return null;
  const show = (): void => reveal({ file, row: Math.max(row ?? 1, 1) }, column === 0 ? undefined : column);
  return <button type="button" class="play-link" onClick={show}>{row ? `${file} row ${String(row)}` : file}</button>;
}

export function lastName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

interface StateProps {
  chart: string;
  path: string;
  /** Whether to show the whole path, and not only its last name. */
  isWhole?: boolean;
  colour?: string;
  /** One of the map's shapes, to show in place of a square. */
  shape?: string;
}

export function StateLabel({ chart, path, isWhole, colour = stateColour(chart, path), shape }: StateProps) {
  return (
    <span class="play-state" title={`${chart}: ${path}`}>
      {shape ? (
        <svg class="play-shape" viewBox="-1.4 -1.4 2.8 2.8" aria-hidden="true"><path d={shape} fill={colour} /></svg>
      ) : <span class="play-swatch" style={{ background: colour }} />}
      {isWhole ? path : lastName(path)}
    </span>
  );
}

const ICONS = {
  play: "M4 2.5v11l9.5-5.5z",
  pause: "M3.5 2.5h3.2v11H3.5zM9.3 2.5h3.2v11H9.3z",
  step: "M3 3v10l7.5-5zM11 3h2v10h-2z",
  back: "M13 3v10L5.5 8zM3 3h2v10H3z",
  restart: "M8 2a6 6 0 1 1-5.9 7h1.85A4.2 4.2 0 1 0 5 5l2 2H1.8V1.8l1.95 1.95A6 6 0 0 1 8 2z",
  close: "M4 3 3 4l4 4-4 4 1 1 4-4 4 4 1-1-4-4 4-4-1-1-4 4z",
};

export function Icon({ name }: { name: keyof typeof ICONS }) {
  return <svg class="play-icon" viewBox="0 0 16 16" aria-hidden="true"><path d={ICONS[name]} /></svg>;
}
