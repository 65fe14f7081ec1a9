// Runs a folder of sheets, and prints the world's hash as `stance run --hash` does.
import { readFile, writeFile } from "node:fs/promises";
import process from "node:process";
import { parseArgs } from "node:util";
import { init, readSheetFiles, StanceError, World } from "stance";

const usage = "usage: runner.js FOLDER [--ticks N] [--rate HZ] [--seed N] [--restore FILE] [--save FILE]";

function readArguments() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      ticks: { type: "string", default: "60" },
      rate: { type: "string", default: "60" },
      seed: { type: "string", default: "0" },
      restore: { type: "string" },
      save: { type: "string" },
    },
  });
  const rate = Number(values.rate);
  if (positionals.length !== 1) throw new Error("give one folder");
  if (!/^\d{1,15}$/.test(values.ticks)) throw new Error("--ticks needs a whole number");
  if (!(rate > 0 && rate < Infinity)) throw new Error("--rate needs a number above 0");
  if (!/^\d+$/.test(values.seed) || BigInt(values.seed) >= 2n ** 64n) throw new Error("--seed needs 0 to 2^64 - 1");
  return { ...values, folder: positionals[0], ticks: Number(values.ticks), rate, seed: BigInt(values.seed) };
}

/** @param {unknown} error */
function report(error) {
  console.error("%s", error instanceof Error ? error.message : error);
  process.exitCode = 1;
}

/**
 * A stopped agent is an error, but the rest of its world goes on.
 * @param {() => unknown} action
 */
function goOnAfterStops(action) {
  try {
    action();
  } catch (error) {
    if (!(error instanceof StanceError && error.code === "run")) throw error;
    report(error);
  }
}

/** @param {ReturnType<typeof readArguments>} options */
async function play({ folder, ticks, rate, seed, restore, save }) {
  await init();
  const sheets = await readSheetFiles(folder);
  const saved = restore === undefined ? null : await readFile(restore);
  const world = new World({ rate, seed });
  goOnAfterStops(() => (saved ? world.restore(saved, sheets) : world.load(sheets)));
  for (let tick = 0; tick < ticks && !world.halted; ++tick) goOnAfterStops(() => world.step());
  if (save !== undefined) await writeFile(save, world.save());
  console.log(world.hash().toString(16).padStart(16, "0"));
}

try {
  play(readArguments()).catch(report);
} catch (error) {
  report(error);
  console.error(usage);
  process.exitCode = 2;
}
