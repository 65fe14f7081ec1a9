// Measures the frames while 10,000 walkers play on the map. An argument gives another number of them.
// Run it with node, and with the environment that tests/studio/studio.js describes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { folder, launch, root, withStudio } from "../../tests/studio/studio.js";

const SECONDS = 10;
const count = Number(process.argv[2] ?? 10_000);
const files = {
  "walker.csv": readFileSync(join(root, "bench/workloads/walkers/walker.csv"), "utf8"),
  "world.csv": `agent,chart,count\nwalkers,walker,${count}\n`,
};

/** Runs in the page. A frame is new if it shows another tick than the frame before it. */
async function timeFrames(seconds) {
  const tick = () => Number(document.querySelector(".play-tick").textContent);
  const nextFrame = () => new Promise(requestAnimationFrame);
  const start = await nextFrame();
  const firstTick = tick();
  const gaps = [];
  let [time, shown, newFrames] = [start, firstTick, 0];
  while (time - start < seconds * 1000) {
    const now = await nextFrame();
    gaps.push(now - time);
    if (tick() !== shown) newFrames++;
    [time, shown] = [now, tick()];
  }
  const perSecond = (amount) => (amount * 1000 / (time - start)).toFixed(1);
  return `${perSecond(gaps.length)} frames a second, ${perSecond(newFrames)} of them with a new tick; ` +
    `${perSecond(shown - firstTick)} ticks a second; longest frame ${Math.max(...gaps).toFixed(0)} ms`;
}

const browser = await launch();
for (const [way, options] of [["in the page", { files }], ["on a folder", { path: folder(files) }]]) {
  await withStudio(browser, { ...options, width: 1440, height: 900 }, async (studio) => {
    await studio.waitFor(".play-legend .play-count");
    await studio.evaluate(timeFrames, 2); // The compilers warm up, and the chart is laid out.
    console.log(`${count} agents ${way}: ${await studio.evaluate(timeFrames, SECONDS)}`);
  });
}
await browser.close();
