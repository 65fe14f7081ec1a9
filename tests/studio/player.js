// The actions that the tests of playing share.
import { eventually, until, withStudio } from "./studio.js";

export const FOLLOWED = ".play-followed h3";
export const STATES = ".play-followed .play-state";
export const BADGE = ".play-badge";

export const variable = (name) => `.play-variables [name=${name}]`;
export const control = (label) => `.play-controls [aria-label='${label}']`;

/** As `withStudio`, but it waits until an agent is followed, and the studio has more actions. */
export function withPlayer(browser, options, use) {
  return withStudio(browser, options, async (studio, openAnother) => {
    Object.assign(studio, {
      tick: async () => Number(await studio.text(".play-tick")),
      valueOf: (selector) => studio.withAll(selector, ([input]) => input?.value),
      waitForValue: (selector, expected) => eventually(() => studio.valueOf(selector), expected),
      waitForTick: (tick) => studio.waitForText(".play-tick", String(tick)),
      async waitForMoreTicks() {
        const now = await studio.tick();
        await until(async () => (await studio.tick()) > now + 5);
      },
      /** Replaces the text of a field, and presses Enter. */
      async fill(selector, text) {
        await studio.click(selector);
        await studio.waitForFocus(selector);
        await studio.press("Control+a");
        await studio.type(text);
        await studio.press("Enter");
      },
      async edit(address, text) {
        await studio.click(`#sheets-${address}`);
        await studio.waitForFocus(".sheets-input");
        await studio.type(text);
        await studio.press("Enter");
      },
      /** Enters the whole query at once, because the list of a shorter one would be replaced under the next key. */
      async search(query, names) {
        await studio.click(".play-agent-list input");
        await studio.waitForFocus(".play-agent-list input");
        await studio.press("Control+a");
        await studio.evaluate((text) => document.execCommand("insertText", false, text), query);
        await eventually(() => studio.texts(".play-agent-name"), names);
      },
      async pause() {
        await studio.click(".play-toggle:has-text('Pause')");
        await studio.waitForText(".play-toggle", "Play");
      },
      /** Leaves the world paused at tick 0. */
      async reset() {
        await studio.waitForMoreTicks();
        await studio.pause();
        await studio.click(control("Restart"));
        await studio.waitForTick(0);
        await studio.waitFor(FOLLOWED);
      },
      async breakAt(kind, state) {
        await studio.click("#shell-tab-breakpoints");
        await studio.select("[name=kind]", kind);
        if (state) await studio.select("[name=state]", state);
      },
    });
    if (!options.isBroken) await studio.waitFor(FOLLOWED);
    await use(studio, openAnother);
  });
}
