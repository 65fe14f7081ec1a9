// WebAssembly would silently turn any argument into a number, so each is checked before it gets there.

export function wrongType(what: string, wanted: string, given: unknown): TypeError {
  const type = given === null ? "null" : Array.isArray(given) ? "an array" : typeof given;
  return new TypeError(`${what} must be ${wanted}, not ${type}`);
}

export function checkText(text: unknown, what: string): string {
  if (typeof text !== "string") throw wrongType(what, "a string", text);
  if (text.includes("\0")) throw new RangeError(`${what} must not hold the character U+0000`);
  return text;
}

export function checkNumber(number: unknown, what: string): number {
  if (typeof number !== "number") throw wrongType(what, "a number", number);
  return number;
}

export function checkWhole(given: unknown, what: string, least = 0, most = 2 ** 32 - 1): number {
  const number = checkNumber(given, what);
  if (Number.isInteger(number) && number >= least && number <= most) return number;
  throw new RangeError(`${what} must be a whole number from ${least} to ${most}, not ${number}`);
}

export function checkFlag(flag: unknown, what: string): 0 | 1 {
  if (flag !== undefined && typeof flag !== "boolean") throw wrongType(what, "a boolean", flag);
  return flag ? 1 : 0;
}

export function checkFunction(callback: unknown, what: string): void {
  if (typeof callback !== "function") throw wrongType(what, "a function", callback);
}

/** Refuses arrays, maps and promises, whose contents would otherwise be ignored. */
export function checkObject(object: unknown, what: string): void {
  if (Object.prototype.toString.call(object) !== "[object Object]") throw wrongType(what, "a plain object", object);
}

/** Refuses unknown keys, so that a misspelt option is noticed. */
export function checkOptions<T extends object>(options: T, known: readonly (keyof T & string)[]): T {
  checkObject(options, "the options");
  const unknown = Object.keys(options).find((key) => !(known as readonly string[]).includes(key));
  if (unknown !== undefined) throw new TypeError(`unknown option '${unknown}'; the options are ${known.join(", ")}`);
  return options;
}

export function checkBytes(bytes: unknown, what: string): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes instanceof ArrayBuffer) return new Uint8Array(bytes);
  throw wrongType(what, "a Uint8Array or an ArrayBuffer", bytes);
}
