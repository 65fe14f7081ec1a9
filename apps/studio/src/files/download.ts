// Hands the open world to the user as a file.
import { strToU8, zipSync } from "fflate";
import type { SheetFile } from "../protocol";
import { files, notify } from "../state";
import { writeWorkbook } from "./formats/write-workbook";
import { isTest } from "./world";

const KEEP_ADDRESS_MS = 60_000;

const fileNameOf = (title: string): string =>
  title.replace(/[/\\:*?"<>|\p{Cc}]/gu, "-").replace(/^[. ]+|[. ]+$/g, "") || "world";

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
  const folder = fileNameOf(title);
  const entries = files.value.map(zipEntry).map(([path, bytes]) => [`${folder}/${path}`, bytes] as const);
  download(`${folder}.zip`, new Blob([zipSync(Object.fromEntries(entries)).slice()], { type: "application/zip" }));
}

export async function downloadWorkbook(title: string): Promise<void> {
  download(`${fileNameOf(title)}.xlsx`, await writeWorkbook(files.value.filter((file) => !isTest(file))));
  if (files.value.some(isTest)) notify("A workbook holds the world without its tests. The zip file has both.");
}
