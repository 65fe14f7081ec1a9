// Reads a workbook as the program does. Libraries for this hide what decides a cell's meaning here: number formats,
// merged cells, hidden sheets, and formulas that were never calculated.
import type { SheetFile } from "../../protocol";
import type { Unpacker } from "./archive";
import { CellReader } from "./cells";
import { decodeText } from "./text";
import { Worksheet } from "./worksheet";
import { attribute, child, children, unescaped } from "./xml";

interface Link {
  id: string;
  kind: string;
  part: string;
}

/** Returns the path that `target` names from the part `from`, in one spelling. */
function resolved(target: string, from = ""): string {
  const path = target.replaceAll("\\", "/").toLowerCase();
  const steps = path.startsWith("/") ? [] : from.split("/").slice(0, -1);
  for (const step of path.split("/")) {
    if (step === "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return steps.join("/");
}

class Package {
  private readonly parts: Map<string, Uint8Array>;

  constructor(private readonly name: string, bytes: Uint8Array, unpacker: Unpacker) {
    if (bytes[0] === 0xd0 && bytes[1] === 0xcf) {
      throw new Error(`${name} is encrypted, or is an old .xls workbook. Save it as .xlsx, with no password.`);
    }
    if (bytes[0] !== 0x50 || bytes[1] !== 0x4b) {
      throw new Error(`${name} is not a workbook. Save it as .xlsx, or name it .csv if it is text.`);
    }
    const entries = unpacker.unpack(name, bytes, (path) => /\.(xml|rels)$/i.test(path));
    this.parts = new Map([...entries].map(([path, content]) => [resolved(path), content]));
  }

  damaged(): Error {
    return new Error(`${this.name} is damaged, or is another kind of document. Save it again as .xlsx.`);
  }

  has(part: string): boolean {
    return this.parts.has(part);
  }

  parse(part: string | undefined): Element {
    const bytes = this.parts.get(part ?? "");
    const text = bytes && decodeText(this.name, bytes);
    // The entities of a DOCTYPE could expand without limit.
    if (!text || text.includes("<!DOCTYPE")) throw this.damaged();
    const document = new DOMParser().parseFromString(text, "application/xml");
    if (document.querySelector("parsererror")) throw this.damaged();
    return document.documentElement;
  }

  linksOf(part: string): Link[] {
    return children(this.parse(part.replace(/[^/]*$/, "_rels/$&.rels")), "Relationship").map((link) => ({
      id: attribute(link, "Id"),
      kind: attribute(link, "Type").replace(/.*\//, "").toLowerCase(),
      part: resolved(attribute(link, "Target"), part),
    }));
  }
}

/** Yields each visible worksheet as CSV, named after its tab. What the user should check is added to `warnings`. */
export function* readWorkbook(
  name: string, bytes: Uint8Array, unpacker: Unpacker, warnings: string[],
): Generator<SheetFile> {
  const archive = new Package(name, bytes, unpacker);
  const main = archive.linksOf("").find(({ kind }) => kind === "officedocument")?.part ?? "";
  const workbook = archive.parse(main);
  if (workbook.localName !== "workbook") throw archive.damaged();
  const links = archive.linksOf(main);
  const [strings, styles] = ["sharedstrings", "styles"]
    .map((wanted) => links.find(({ kind, part }) => kind === wanted && archive.has(part)))
    .map((link) => link && archive.parse(link.part));
  const reader = new CellReader(workbook, strings, styles);
  for (const sheet of children(child(workbook, "sheets"), "sheet")) {
    const tab = unescaped(attribute(sheet, "name"));
    const id = [...sheet.attributes].find(({ localName }) => localName === "id")?.value;
    const link = links.find((candidate) => candidate.id === id);
    if (link && link.kind !== "worksheet") continue;
    if (/hidden/i.test(attribute(sheet, "state"))) {
      if (link) warnings.push(`${name}[${tab}] is hidden, so it is left out.`);
      continue;
    }
    const text = new Worksheet(`${name}[${tab}]`, warnings).toCsv(archive.parse(link?.part), reader);
    if (text.trim() !== "") yield { name: `${tab}.csv`, text };
  }
}
