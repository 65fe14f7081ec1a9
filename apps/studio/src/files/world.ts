// A world as the page opens, keeps and shares it.
import type { SheetFile } from "../protocol";

export interface World {
  title: string;
  rate: number;
  seed: string;
  files: readonly SheetFile[];
}

export const DEFAULT_SETTINGS = { rate: 60, seed: "0" };
export const MOST_SHEETS = 1000;
export const MEBIBYTE = 1 << 20;
/** The program reads larger worlds, but a page would be too slow with them. */
export const MOST_BYTES = 16 * MEBIBYTE;

export function tooLarge(what: string, limit = MOST_BYTES): Error {
  return new Error(`${what} is too large for this page, whose limit is ${String(limit / MEBIBYTE)} MiB.`);
}

export const isTest = ({ name }: { name: string }): boolean => name.startsWith("tests/");

export const withoutExtension = (name: string): string => name.replace(/\.[^./]*$/, "");

/** Such a name is also safe as a path in a zip file. */
export function isSheetName(name: string): boolean {
  const parts = name.split("/");
  const isPlain = (part: string): boolean => /^[^.\\:\p{Cc}][^\\:\p{Cc}]{0,254}$/u.test(part);
  return /\.(csv|tsv)$/i.test(name) && (parts.length === 1 || isTest({ name })) && parts.every(isPlain);
}

export function haveSameSheets(a: readonly SheetFile[], b: readonly SheetFile[]): boolean {
  const texts = new Map(a.map(({ name, text }) => [name, text]));
  return a.length === b.length && b.every(({ name, text }) => texts.get(name) === text);
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
