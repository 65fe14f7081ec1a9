// Writes the text of one cell for CSV, TSV or the clipboard.

/** Returns the text as a sheet can hold it. Stance ignores the spaces around a cell, and refuses a NUL. */
export function cleanText(text: string): string {
  return text.replaceAll("\0", "").replace(/\p{Surrogate}/gu, "\uFFFD").replace(/\r\n?/g, "\n").trim();
}

/** A spreadsheet would evaluate such a cell. After a space it stays text, and Stance ignores the space. */
function readsAsFormula(text: string): boolean {
  return /^[=+\-@]/.test(text) && !/^-[\d.]+$/.test(text);
}

function quoted(text: string): string {
  return `"${text.replaceAll('"', '""')}"`;
}

export function fileCell(text: string, separator: string): string {
  // At the start of a file, "sep=" would name the separator.
  if (readsAsFormula(text) || /^sep=/i.test(text)) return quoted(` ${text}`);
  return text.includes(separator) || /["\n\t]/.test(text) ? quoted(text) : text;
}

/** Like Excel, this quotes only what it must, so `say "Hi"` can also be pasted into a text editor. */
export function clipboardCell(text: string): string {
  const kept = readsAsFormula(text) ? ` ${text}` : text;
  return /^"|[\n\t]/.test(text) ? quoted(kept) : kept;
}
