// Makes a world of the files that the user has picked or dropped.
import type { SheetFile } from "../../protocol";
import {
  DEFAULT_SETTINGS, isSheetName, isTest, MOST_BYTES, MOST_SHEETS, tooLarge, withoutExtension, type World,
} from "../world";
import { Unpacker } from "./archive";
import { readWorkbook } from "./read-workbook";
import { decodeText } from "./text";

export interface PickedFile {
  /** It starts with the folder that was picked, if one was. */
  path: string;
  content: Blob;
}

const READABLE = /\.(csv|tsv|txt|xlsx|xlsm)$/i;
const UNREADABLE = /\.(md|scxml|xls|xlsb|ods)$/i;

/** Excel's lock files start with `~$`, and macOS adds a folder to the archives that it makes. */
export const isHidden = (path: string): boolean => /(^|\/)(\.|~\$|__MACOSX\/)/.test(path);

function whyUnreadable(path: string): string {
  if (!/\.(md|scxml)$/i.test(path)) return `${path} cannot be read. Save it as .xlsx or .csv.`;
  return `${path} cannot be read here. Open it with “stance studio”, or make CSV of it with “stance convert”.`;
}

async function bytesOf({ path, content }: PickedFile): Promise<Uint8Array> {
  if (content.size > MOST_BYTES) throw tooLarge(path);
  const buffer = await content.arrayBuffer().catch(() => {
    throw new Error(`${path} cannot be read. Is another program writing it?`);
  });
  return new Uint8Array(buffer);
}

class WorldReader {
  readonly warnings: string[] = [];
  readonly sheets: SheetFile[] = [];
  private readonly unpacker = new Unpacker();
  private size = 0;

  async unzip(file: PickedFile): Promise<PickedFile[]> {
    const isWanted = (path: string): boolean => READABLE.test(path) || UNREADABLE.test(path);
    const entries = this.unpacker.unpack(file.path, await bytesOf(file), isWanted);
    return [...entries]
      .map(([path, bytes]) => ({ path: path.replaceAll("\\", "/"), content: new Blob([bytes.slice()]) }));
  }

  async read(file: PickedFile): Promise<void> {
    const { path } = file;
    if (UNREADABLE.test(path) && !/^readme\.md$/i.test(path)) this.warnings.push(whyUnreadable(path));
    if (!READABLE.test(path)) return;
    const bytes = await bytesOf(file);
    if (/\.xls.$/i.test(path)) {
      for (const { name, text } of readWorkbook(path, bytes, this.unpacker, this.warnings)) {
        this.add(path.replace(/[^/]*$/, "") + name, text);
      }
      return;
    }
    const text = decodeText(path, bytes);
    // Excel saves "Unicode Text" as .txt, but most such files are prose.
    if (!/\.txt$/i.test(path) || /\t|^state[,;]/im.test(text)) this.add(path.replace(/\.txt$/i, ".tsv"), text);
  }

  private add(name: string, text: string): void {
    const key = (path: string): string => withoutExtension(path).toLowerCase();
    if (!isSheetName(name)) throw new Error(`A sheet cannot be named ${name}. Rename it.`);
    if (this.sheets.some((sheet) => key(sheet.name) === key(name))) {
      throw new Error(`Two sheets are named ${withoutExtension(name)}. Rename one, or leave it out.`);
    }
    if ((this.size += text.length) > MOST_BYTES) throw tooLarge("This world");
    if (this.sheets.push({ name, text }) > MOST_SHEETS) throw new Error("A world has at most 1,000 sheets.");
  }
}

/** If all the files are in one folder, that is the world's. Of its subfolders, only "tests" counts. */
function inWorldFolder(picked: PickedFile[]): { folder?: string; files: PickedFile[] } {
  const visible = picked.filter(({ path }) => !isHidden(path));
  const first = visible.at(0)?.path.split("/")[0] ?? "";
  const folder = visible.every(({ path }) => path.startsWith(`${first}/`)) ? first : undefined;
  const files = visible.map(({ path, content }) => ({ path: folder ? path.slice(first.length + 1) : path, content }));
  return { folder, files: files.filter(({ path }) => !path.includes("/") || isTest({ name: path })) };
}

/** It throws if a sheet cannot be read, because the rest would be another world. */
export async function readWorld(picked: PickedFile[]): Promise<{ world: World; warnings: string[] }> {
  const reader = new WorldReader();
  const isZip = picked.length === 1 && /\.zip$/i.test(picked[0].path);
  const { folder, files } = inWorldFolder(isZip ? await reader.unzip(picked[0]) : picked);
  files.sort((a, b) => a.path.localeCompare(b.path, "en"));
  for (const file of files) await reader.read(file);
  if (reader.sheets.length === 0) {
    throw new Error(reader.warnings.at(0) ?? "There is no sheet here. Open .csv, .tsv or .xlsx files, or a folder.");
  }
  const title = folder ?? withoutExtension(picked.length === 1 ? picked[0].path : reader.sheets[0].name);
  return { world: { title, ...DEFAULT_SETTINGS, files: reader.sheets }, warnings: reader.warnings };
}
