// Hands the open world to the user as a file.
import { strToU8, zipSync } from "fflate";
import { settings } from "../play/signals";
import type { SheetFile } from "../protocol";
import { files, notice, server } from "../state";
import { writeWorkbook } from "./formats/write-workbook";
import { DEFAULT_SETTINGS, isTest } from "./world";

const KEEP_ADDRESS_MS = 60_000;

const fileNameOf = (title: string): string =>
  title.replace(/[/\\:*?"<>|\p{Cc}]/gu, "-").replace(/^[. ]+|[. ]+$/g, "") || "world";

/** The name can be typed in a terminal without quotes, and does not look like an option. */
const downloadNameOf = (title: string): string =>
  title.replace(/[^\p{L}\p{M}\p{N}_.]+/gu, "-").replace(/^[-.]+|[-.]+$/g, "") || "world";

/** Sheets hold no rate and no seed. If those are not the program's defaults, the note stays to be copied. */
function explain(opening: string, path: string): void {
  if (server.peek().mode === "game") return;
  const { rate, seed } = settings.peek();
  const options = (rate === DEFAULT_SETTINGS.rate ? "" : ` --rate ${String(rate)}`) +
    (seed === DEFAULT_SETTINGS.seed ? "" : ` --seed ${seed}`);
  const how = options ? "The sheets do not hold the rate and the seed, so run them with:" : "To run the world, type:";
  notice.value = { kind: "note", text: `${opening}${how}\nstance run ${path}${options}`, stays: options !== "" };
}

function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_ADDRESS_MS);
}

function zipEntry({ name, text }: SheetFile): [string, Uint8Array] {
  // A server names a worksheet "book.xlsx[Boss]", and gives its text as CSV.
  const path = name.replace(/[^/]*\.xls[xm]\[(.*)\]$/i, (_, tab: string) => `${fileNameOf(tab)}.csv`);
  // Without a byte-order mark, Excel would not read the file as UTF-8.
  const needsMark = /\.[ct]sv$/i.test(path) && /\P{ASCII}/u.test(text) && !text.startsWith("\uFEFF");
  return [path, strToU8(needsMark ? `\uFEFF${text}` : text)];
}

export function downloadZip(title: string): void {
  const folder = downloadNameOf(title);
  const entries = files.value.map(zipEntry).map(([path, bytes]) => [`${folder}/${path}`, bytes] as const);
  download(`${folder}.zip`, new Blob([zipSync(Object.fromEntries(entries)).slice()], { type: "application/zip" }));
  explain(`Unzip ${folder}.zip. `, folder);
}

export async function downloadWorkbook(title: string): Promise<void> {
  const name = `${downloadNameOf(title)}.xlsx`;
  download(name, await writeWorkbook(files.value.filter((file) => !isTest(file))));
  const hasTests = files.value.some(isTest);
  explain(hasTests ? "A workbook holds the world without its tests. The zip file has both. " : "", name);
}
