/// <reference lib="esnext.disposable" preserve="true" />
export { Agent, type AgentStatus } from "./agent.js";
export type { CallFunction, FormulaFunction, StateHooks } from "./callbacks.js";
export type { Chart } from "./chart.js";
export type { Column, ColumnArray, ColumnType } from "./column.js";
export { type Diagnostic, type ErrorCode, formatDiagnostic, StanceError } from "./errors.js";
export type { Group } from "./group.js";
export { init, type InitOptions, version } from "./init.js";
export type { ReloadOptions, SpawnOptions, TraceOptions, WorldOptions } from "./options.js";
export type { Message, RecordKind, WorldRecord } from "./records.js";
export type { SharedVariables } from "./shared.js";
export { type SheetFiles, Sheets } from "./sheets.js";
export type { Snapshot } from "./snapshot.js";
export type { Payload, SendOptions, Value, Values } from "./values.js";
export { type MailCounts, World } from "./world.js";
