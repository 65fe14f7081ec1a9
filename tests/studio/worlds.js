// Moves files into and out of the page, for the tests of opening and saving.
import { createRequire } from "node:module";
import { until } from "./studio.js";

export const { strToU8, unzipSync, zipSync } = createRequire(new URL("../../apps/studio/", import.meta.url))("fflate");

export const DOOR = "state,on,to\nShut,Push,Open\nOpen,Pull,Shut\n";

export const tabs = (studio) => studio.withAll(".sheets-tab", (all) => all.map((tab) => tab.dataset.name));

export async function typeInto(studio, cell, text) {
  await studio.click(`#sheets-${cell}`);
  await studio.waitForFocus(".sheets-input");
  await studio.type(`${text}\n`);
  await studio.waitForText(`#sheets-${cell}`, text);
}

/** Drops files, given by name and content. A number stands for that many zero bytes. */
export function drop(studio, files) {
  const pack = (content) => (typeof content === "number" ? content : Buffer.from(content).toString("base64"));
  return studio.evaluate((packed) => {
    const dataTransfer = new DataTransfer();
    for (const [name, content] of packed) {
      const bytes = content.length === undefined
        ? new Uint8Array(content)
        : Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], name));
    }
    // Firefox ignores a dataTransfer that is given to the constructor.
    const event = new DragEvent("drop", { bubbles: true, cancelable: true });
    document.body.dispatchEvent(Object.defineProperty(event, "dataTransfer", { value: dataTransfer }));
  }, Object.entries(files).map(([name, content]) => [name, pack(content)]));
}

/** Calls `start`, and returns the name and the bytes of the download that follows, without writing a file. */
export async function download(studio, start) {
  await studio.evaluate(() => {
    const blobs = new Map();
    const create = URL.createObjectURL;
    window.downloaded = undefined;
    URL.createObjectURL = (blob) => [...blobs.set(create(blob), blob).keys()].at(-1);
    HTMLAnchorElement.prototype.click = function () {
      const reader = new FileReader();
      reader.onload = () => (window.downloaded = [this.download, reader.result.split(",")[1]]);
      reader.readAsDataURL(blobs.get(this.href));
    };
  });
  await start();
  const [name, content] = await until(() => studio.evaluate(() => window.downloaded));
  return { name, bytes: Buffer.from(content, "base64") };
}

/** The open world's files, by their names inside its zip file's folder. */
export async function downloadSheets(studio, start = () => studio.choose("share", "Download as CSV")) {
  const entries = Object.entries(unzipSync((await download(studio, start)).bytes));
  return Object.fromEntries(entries.map(([path, bytes]) => [path.replace(/^[^/]*\//, ""), Buffer.from(bytes)]));
}

/** The `s` of a cell that has each number format. */
export const STYLES = { decimals: 1, percent: 2, date: 3, customDate: 4, withUnit: 5 };

/** A workbook. Each sheet has `name`, `rows` and perhaps `state` and `merges`. A cell is text, or XML from "<". */
export function workbook(sheets) {
  const cell = (text) => (text.startsWith("<") ? text : `<c t="inlineStr"><is><t>${text}</t></is></c>`);
  const worksheet = ({ rows, merges = [] }) =>
    `<worksheet><sheetData>${rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("")}</sheetData>` +
    `<mergeCells>${merges.map((range) => `<mergeCell ref="${range}"/>`).join("")}</mergeCells></worksheet>`;
  const links = (list) => `<Relationships>${list.map(([type, target], index) =>
    `<Relationship Id="r${index}" Type="/${type}" Target="${target}"/>`).join("")}</Relationships>`;
  const listed = sheets.map(({ name, state = "" }, index) =>
    `<sheet name="${name}" state="${state}" r:id="r${index}"/>`);
  const parts = {
    "_rels/.rels": links([["officeDocument", "xl/workbook.xml"]]),
    "xl/_rels/workbook.xml.rels":
      links([...sheets.map((_, index) => ["worksheet", `${index}.xml`]), ["styles", "s.xml"]]),
    "xl/workbook.xml": `<workbook xmlns:r="urn:r"><sheets>${listed.join("")}</sheets></workbook>`,
    "xl/s.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$-409]d\\-mmm"/>
      <numFmt numFmtId="165" formatCode="0 &quot;days&quot;"/></numFmts>
      <cellXfs>${[0, 2, 9, 14, 164, 165].map((id) => `<xf numFmtId="${id}"/>`).join("")}</cellXfs></styleSheet>`,
    ...Object.fromEntries(sheets.map((sheet, index) => [`xl/${index}.xml`, worksheet(sheet)])),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
