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
const sums = { x: 0, y: 0 };

function round() {
  world.step();
  const columns = [walkers.column("x"), walkers.column("y")];
  const [x, y] = columns.map((column) => column.array);
  let { x: sumX, y: sumY } = sums;
  for (let row = 0; row < x.length; ++row) {
    sumX += x[row];
    sumY += y[row];
  }
  sums.x = sumX;
  sums.y = sumY;
}

for (let tick = 0; tick < 100; ++tick) round();
const start = performance.now();
for (let tick = 0; tick < Number(ticks); ++tick) round();
console.log(`${((performance.now() - start) / 1000).toFixed(6)} ${(sums.x + sums.y).toFixed(0)}`);
