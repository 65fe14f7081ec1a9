// Packs a world into the fragment of a link, which a browser sends to no server: "#world=" and deflated JSON.
import { deflateSync, strToU8 } from "fflate";
import { isSheetName, MEBIBYTE, MOST_SHEETS, tooLarge, type World } from "../world";

const START = "#world=";
/** Browsers take longer links, but mail and chat programs cut them. */
const LONGEST_LINK = 32_000;
const MOST_UNPACKED_BYTES = MEBIBYTE;

export const isWorldFragment = (fragment: string): boolean => fragment.startsWith(START);

export function fragmentOf({ title, rate, seed, files }: World): string {
  const json = strToU8(JSON.stringify({ title, rate, seed, files: files.map(({ name, text }) => ({ name, text })) }));
  const refuse = (size: string) => new Error(`This world is too large for a link: ${size}. Download it instead.`);
  if (json.length > MOST_UNPACKED_BYTES) throw refuse("its sheets hold more than 1 MiB");
  const packed = btoa(Array.from(deflateSync(json, { level: 9 }), (byte) => String.fromCharCode(byte)).join(""));
  if (packed.length > LONGEST_LINK) {
    const [needed, most] = [packed.length, LONGEST_LINK].map((count) => count.toLocaleString("en"));
    throw refuse(`it needs ${needed} characters, and the limit is ${most}`);
  }
  return START + packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Returns nothing as soon as the text passes the limit. */
async function unpack(packed: string): Promise<string | undefined> {
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for (let text = "", size = 0; size <= MOST_UNPACKED_BYTES;) {
    const { done, value } = await reader.read();
    if (done) return text + decoder.decode();
    size += value.length;
    text += decoder.decode(value, { stream: true });
  }
  await reader.cancel();
  return undefined;
}

/** Copies only the known fields, and throws unless each is valid. */
function checkedWorld(json: string): World {
  const { title, rate, seed, files } = JSON.parse(json) as Record<string, unknown>;
  if (typeof title !== "string" || typeof rate !== "number" || typeof seed !== "string") throw new TypeError();
  if (!(rate > 0 && Number.isFinite(rate)) || !/^\d{1,20}$/.test(seed) || !Array.isArray(files)) throw new TypeError();
  const sheets = files.map(({ name, text }: Record<string, unknown>) => {
    if (typeof name !== "string" || typeof text !== "string" || !isSheetName(name)) throw new TypeError();
    return { name, text };
  });
  const names = new Set(sheets.map(({ name }) => name.toLowerCase()));
  if (names.size < sheets.length || names.size > MOST_SHEETS) throw new TypeError();
  return { title: title.trim().slice(0, 100) || "Shared world", rate, seed, files: sheets };
}

export async function worldOf(fragment: string): Promise<World> {
  const packed = fragment.slice(START.length);
  if (packed.length > LONGEST_LINK) {
    throw new Error(`This link is too long: the limit is ${LONGEST_LINK.toLocaleString("en")} characters.`);
  }
  try {
    const json = await unpack(packed);
    if (json !== undefined) return checkedWorld(json);
  } catch {
    throw new Error("This link is damaged. It may have been cut short when it was copied.");
  }
  throw tooLarge("The world in this link", MOST_UNPACKED_BYTES);
}
