// The spreadsheet editor. It owns the text of the sheets, and has the engine check it after each change.
export { addRule } from "./add-rule";
export { isTyping, recheck } from "./checking";
export { dropSheet, openSheets, putSheet, reveal } from "./opening";
export { SheetsPanel } from "./SheetsPanel";
export { commitDraft } from "./typing";
