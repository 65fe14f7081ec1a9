// Decodes the bytes of a text file, and writes CSV.

/** Without a byte-order mark, UTF-16 is known by its zero bytes, with the same thresholds as in the program. */
function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const start = bytes.subarray(0, 4096);
  const zeros = [0, 0];
  start.forEach((byte, index) => (zeros[index % 2] += Number(byte === 0)));
  const [most, fewest] = [Math.max(...zeros), Math.min(...zeros)];
  if (most < 4 || most * 16 < start.length || fewest * 4 > most) return "utf-8";
  return zeros[1] > zeros[0] ? "utf-16le" : "utf-16be";
}

/** It throws unless the bytes are text in UTF-8 or UTF-16. */
export function decodeText(name: string, bytes: Uint8Array): string {
  let text: string | undefined;
  try {
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    // The message depends on what the bytes are.
  }
  if (text !== undefined && !text.includes("\0")) return text;
  if (bytes[0] === 0x50 && bytes[1] === 0x4b) throw new Error(`${name} looks like a workbook. Rename it to .xlsx.`);
  throw new Error(`${name} is not text in UTF-8 or UTF-16. Save it as “CSV UTF-8” or as .xlsx, and open it again.`);
}

export const csvCell = (text: string): string => (/[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
