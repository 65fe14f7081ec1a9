// One row of the grid: its number, its marks, and the cells that are in view.
import type { Diagnostic, SplitRow } from "../protocol";
import { addressOf, isBlank, isComment } from "./content";
import { messagesOf } from "./problems";
import { ROW_HEIGHT } from "./viewport";
import { edges } from "./widths";

/** All are plain values or stay the same objects, so a row is drawn again only when it changes. */
interface Props {
  index: number;
  row: SplitRow | undefined;
  /** The roles of the columns, from the header above. */
  roles: string[] | undefined;
  problems: Diagnostic[] | undefined;
  firstColumn: number;
  lastColumn: number;
  /** Both are -1 if the row is not selected. */
  firstSelected: number;
  lastSelected: number;
  hasBreakpoint: boolean;
  hasFired: boolean;
}

function kindOf(row: SplitRow | undefined): string {
  if (!row || isBlank(row)) return "cells";
  return row.columns ? "header" : isComment(row) ? "comment" : row.kind;
}

export function Row(props: Props) {
  const { index, row, roles, problems = [], firstSelected, lastSelected, hasBreakpoint, hasFired } = props;
  const kind = kindOf(row);
  // Markdown's line of dashes keeps its row number, but is drawn as a rule.
  const texts = kind === "dashes" ? [] : (row?.cells ?? []);
  const x = edges.value;
  const cells = [];
  // Text spills over the empty cells to its right, so it may begin left of the view.
  const spilling = texts.findLastIndex((text, column) => text !== "" && column <= props.firstColumn);
  for (let column = spilling < 0 ? props.firstColumn : spilling; column <= props.lastColumn; column++) {
    const text = texts[column] ?? "";
    const own = problems.filter((problem) => problem.column === column + 1);
    const role = kind === "cells" ? roles?.[column] : undefined;
    // Code stays in its column, where it cannot be taken for the next column's.
    const next = role && role !== "note" ? column + 1 : texts.findIndex((other, at) => at > column && other !== "");
    const room = x[next < 0 ? x.length - 1 : next] - x[column] - 1;
    const mayBeCut = text.length * 8 > room;
    cells.push(
      <div key={column} role="gridcell" id={`sheets-${addressOf({ row: index, column })}`} aria-colindex={column + 2}
           class="sheets-cell" data-role={role} data-problem={own.at(0)?.severity}
           title={messagesOf(own) ?? (mayBeCut ? text : undefined)}
           aria-selected={column >= firstSelected && column <= lastSelected}
           style={{ left: x[column], width: x[column + 1] - x[column] }}>
        {text && <span style={{ maxWidth: room }}>{text.replaceAll("\n", " ↵ ")}</span>}
      </div>,
    );
  }
  return (
    <div role="row" class="sheets-row" aria-rowindex={index + 2} data-kind={kind} data-fired={hasFired || undefined}
         data-selected={firstSelected >= 0 || undefined} style={{ top: (index + 1) * ROW_HEIGHT }}>
      <div role="rowheader" class="sheets-number" data-part="number" data-problem={problems.at(0)?.severity}
           title={messagesOf(problems) ?? (hasFired ? "This row has just fired." : "Drag to move this row.")}>
        <span class="sheets-breakpoint" data-part="breakpoint" data-set={hasBreakpoint || undefined}
              role={hasBreakpoint ? "img" : undefined}
              title={hasBreakpoint ? "Remove the breakpoint (F9)" : "Pause when this row fires (F9)"} />
        {index + 1}
      </div>
      {cells}
    </div>
  );
}
