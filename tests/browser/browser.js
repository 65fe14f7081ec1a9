// Starts Chromium or Firefox, whichever STANCE_BROWSER names, and gives the tests the same few actions in both.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";

const timeout = 180_000; // A browser starts slowly while a build takes every core.

function findProgram(...names) {
  const paths = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  return paths.find(existsSync) ?? assert.fail(`there is no ${names.join(" or ")} on PATH`);
}

/** Starts the browser with no window. With `isDark`, it tells pages that the system has a dark theme. */
export function launch({ isDark = false } = {}) {
  const name = process.env.STANCE_BROWSER ?? "chromium";
  const scheme = isDark ? 0 : 1; // Both browsers number the themes in this way.
  if (name === "firefox") {
    return puppeteer.launch({
      browser: "firefox",
      timeout,
      executablePath: findProgram("firefox-esr", "firefox"),
      extraPrefsFirefox: {
        "general.smoothScroll": false,
        "layout.css.prefers-color-scheme.content-override": scheme,
        "network.dns.disabled": true,
      },
    });
  }
  assert.equal(name, "chromium", "STANCE_BROWSER must be chromium or firefox");
  const args = [
    "--disable-gpu", "--disable-quic", "--disable-component-update", "--disable-smooth-scrolling",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    `--blink-settings=preferredColorScheme=${scheme}`,
  ];
  if (process.getuid?.() === 0) args.push("--no-sandbox"); // Chromium does not start as root with its sandbox.
  return puppeteer.launch({ executablePath: findProgram("chromium"), args, timeout });
}

/** Runs in the page. A selector is CSS, and `:has-text('words')` keeps the elements whose text has these words. */
function findAll(selector) {
  let found = [document];
  selector.split(/:has-text\('(.*?)'\)/).forEach((part, index) => {
    if (index % 2 === 1) found = found.filter((element) => element.textContent.includes(part));
    else if (part) found = found.flatMap((element) => [...element.querySelectorAll(index ? `:scope${part}` : part)]);
  });
  return found;
}

/** One tab of the browser. The inspector draws at once, so no action waits for an element to appear. */
export class Page {
  /** @param {import("puppeteer-core").Page} tab */
  constructor(tab) {
    this.tab = tab;
    this.mouse = tab.mouse;
  }

  evaluate(action, ...values) {
    return this.tab.evaluate(action, ...values);
  }

  /** Calls `action` in the page, with the list of elements that match and with `value`. */
  withAll(selector, action, value) {
    return this.tab.evaluate(`(${action})((${findAll})(${JSON.stringify(selector)}), ${JSON.stringify(value)})`);
  }

  /** Calls `action` in the page, with the first element that matches and with `value`. */
  withFirst(selector, action, value) {
    const first = `([first], value) => {
      if (!first) throw new Error(${JSON.stringify(`nothing matches ${selector}`)});
      return (${action})(first, value);
    }`;
    return this.withAll(selector, first, value);
  }

  count(selector) {
    return this.withAll(selector, (elements) => elements.length);
  }

  isHidden(selector) {
    return this.withAll(selector, (elements) => !elements.some((element) => element.checkVisibility()));
  }

  isDisabled(selector) {
    return this.withFirst(selector, (element) => element.disabled);
  }

  /** Scrolls to the first element that matches, and returns its place in the window. */
  boxOf(selector) {
    return this.withFirst(selector, (element) => {
      element.scrollIntoView({ block: "center" });
      const { x, y, width, height } = element.getClientRects()[0];
      return { x, y, width, height };
    });
  }

  async click(selector) {
    const { x, y, width, height } = await this.boxOf(selector);
    await this.mouse.click(x + width / 2, y + height / 2);
  }

  focus(selector) {
    return this.withFirst(selector, (element) => element.focus());
  }

  /** Presses one key, such as "Enter" or "Shift+Tab". */
  async press(name) {
    const key = name.replace(/^Shift\+/, "");
    if (key !== name) await this.tab.keyboard.down("Shift");
    await this.tab.keyboard.press(key === "Space" ? " " : key);
    if (key !== name) await this.tab.keyboard.up("Shift");
  }

  /** Chooses the option of a list that has this text. */
  select(selector, text) {
    const choose = (list, wanted) => {
      [...list.options].find((option) => option.textContent === wanted).selected = true;
      list.dispatchEvent(new Event("change"));
    };
    return this.withFirst(selector, choose, text);
  }
}
