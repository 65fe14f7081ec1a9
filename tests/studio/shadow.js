// Lets tests reach the chart and the inspector, which are in shadow roots.
import { eventually, Studio, until } from "./studio.js";

/** Runs in the page. A selector is CSS, and may end with `:has-text('words')`. */
function findIn(host, selector) {
  const [css, words = ""] = selector.split(/:has-text\('(.*)'\)$/);
  const all = document.querySelector(host)?.shadowRoot.querySelectorAll(css) ?? [];
  return [...all].filter((element) => element.textContent.includes(words));
}

/** Returns the studio's actions, with selectors that are looked up inside the shadow root of `host`. */
export function inside(studio, host) {
  const withAll = (selector, action, value) => {
    const found = `(${findIn})(${JSON.stringify(host)}, ${JSON.stringify(selector)})`;
    return studio.tab.evaluate(`(${action})(${found}, ${JSON.stringify(value)})`);
  };
  return Object.assign(new Studio(studio.tab), { withAll, problems: studio.problems });
}

/** Steps the paused world one tick at a time, up to this tick. */
export async function stepTo(studio, tick) {
  for (let now = Number(await studio.text(".play-tick")); now < tick; ++now) {
    await studio.press("Control+.");
    await studio.waitForText(".play-tick", String(now + 1));
  }
}

/** Waits until the world has started, and leaves it paused at tick 0. */
export async function pauseAtStart(studio) {
  // Only after a first tick does tick 0 show that the restart has happened.
  await until(async () => Number(await studio.text(".play-tick")) > 0);
  await studio.press("F8");
  await studio.press("Shift+F8");
  await eventually(() => studio.texts(".play-toggle, .play-tick"), ["Play", "0"]);
  await studio.waitFor(".play-followed");
}

/** Gus searches from tick 3 to 7, and again every 8 ticks. Each time, rex barks for 2 ticks. */
export const watch = {
  "guard.csv": `state,on,if,do,to
Patrol,tick,,alarm += 1,
,tick,alarm >= 3,send Help to rex,Search
,Bribe,,,Asleep
Search,after 5 ticks,,alarm = 0,Patrol
Asleep,,,,
variable,start
alarm,0
`,
  "hound.csv": "state,on,to\nNap,Help,Bark\nBark,after 2 ticks,Nap\n",
  "world.csv": "agent,chart\ngus,guard\nrex,hound\n",
};
