// Times rounds of stepping a crowd and reading two of its columns. It prints the seconds and a sum of what it read.
import process from "node:process";
import { init, readSheetFiles, World } from "stance";

const [folder, ticks = ""] = process.argv.slice(2);
if (!/^\d+$/.test(ticks)) {
  console.error("usage: walkers.js FOLDER TICKS");
  process.exit(2);
}

await init();
const world = new World().load(await readSheetFiles(folder));
const walkers = world.chart("walker");
const sums = new Float64Array(2);

/**
 * V8 makes faster code for this loop in a function of its own.
 * @param {ArrayLike<number>} x @param {ArrayLike<number>} y
 */
function add(x, y) {
  let sumX = sums[0];
  let sumY = sums[1];
  for (let row = 0; row < x.length; ++row) {
    sumX += x[row];
    sumY += y[row];
  }
  sums[0] = sumX;
  sums[1] = sumY;
}

function round() {
  world.step();
  const [x, y] = [walkers.column("x"), walkers.column("y")];
  add(x.array, y.array);
}

for (let tick = 0; tick < 100; ++tick) round();
const start = performance.now();
for (let tick = 0; tick < Number(ticks); ++tick) round();
console.log(`${((performance.now() - start) / 1000).toFixed(6)} ${(sums[0] + sums[1]).toFixed(0)}`);
