/** One error or warning, and where it is. */
export interface Diagnostic {
  readonly severity: "error" | "warning";
  /** Empty if the problem is in no file. */
  readonly file: string;
  /** Such as "C7". Empty for a whole file. */
  readonly cell: string;
  /** What is wrong and, where possible, what to do. */
  readonly message: string;
  /** The cell's text. Its wrong part is `text.slice(start, end)`. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

export type ErrorCode =
  /** The object has been disposed, the column is stale, or the agent is not in the world. */
  | "handle"
  /** A name is unknown, or a value does not suit its variable or field. */
  | "argument"
  /** The call is not allowed now, or from here. */
  | "not-allowed"
  /** Sheets or a save were refused. Nothing has changed. */
  | "data"
  /** The call has done its work, but an agent was stopped or the world halted. The game may go on. */
  | "run"
  /** The call has done its work, but a formula returned a value that does not suit it. */
  | "callback"
  /** Memory ran out. */
  | "memory"
  /** The engine stopped in the middle of a call, as when JavaScript's stack overflows. */
  | "crash";

/** An error of the engine's. An argument of the wrong JavaScript type or range is a TypeError or a RangeError. */
export class StanceError extends Error {
  override readonly name = "StanceError";
  readonly code: ErrorCode;
  /** Every error and warning of the call that failed. */
  readonly diagnostics: readonly Diagnostic[];

  constructor(code: ErrorCode, message: string, diagnostics: readonly Diagnostic[] = [], options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.diagnostics = diagnostics;
  }
}

/** Gives one line, such as "guard.csv:C7: warning: nothing leads to 'Flee'". */
export function formatDiagnostic({ file, cell, severity, message }: Diagnostic): string {
  const place = [file, cell].filter(Boolean).join(":");
  // A sheet's text must not be able to move a terminal's cursor.
  return `${place}${place && ": "}${severity}: ${message}`.replace(/\p{Cc}/gu, " ");
}
