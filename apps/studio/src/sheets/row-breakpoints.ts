// The breakpoints on rows. The part that plays the world owns the list, and keeps each breakpoint with its row.
import { breakpoints, toggleBreakpoint } from "../play";
import type { Breakpoint } from "../protocol";
import { isTest, openName } from "./store";

export function breakpointsIn(name: string): Extract<Breakpoint, { kind: "row" }>[] {
  return breakpoints.value.filter((breakpoint) => breakpoint.kind === "row").filter(({ file }) => file === name);
}

export function toggleRowBreakpoint(index: number): void {
  if (!isTest(openName.value)) toggleBreakpoint({ kind: "row", file: openName.value, row: index + 1 });
}
