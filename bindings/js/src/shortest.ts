/** Gives the text that C++'s std::to_chars gives for a double. wasm/to_chars.cpp says why. */
export function shortestText(number: number): string {
  if (Number.isNaN(number)) return "nan";
  if (number < 0 || Object.is(number, -0)) return `-${shortestText(-number)}`;
  if (number === Infinity) return "inf";
  const scientific = number.toExponential().replace(/(?<=e[+-])\d$/, "0$&");
  const fixed = Number.isInteger(number) ? String(BigInt(number)) : String(number);
  return fixed.length <= scientific.length && !fixed.includes("e") ? fixed : scientific;
}
