// Opens the studio in each of its ways, and fails a test on any error of the page or request to another host.
// STANCE names the program, STANCE_STUDIO the built page, and STANCE_BROWSER the browser.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, dirname, extname, join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { deflateRawSync } from "node:zlib";
import { Page } from "../browser/browser.js";

export { launch } from "../browser/browser.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = process.env.STANCE ?? join(root, "build/release/bin/stance");
export const built = resolve(process.env.STANCE_STUDIO ?? join(root, "build/studio"));
export const fileAddress = pathToFileURL(join(built, "index.html")).href;
export const isFirefox = process.env.STANCE_BROWSER === "firefox";

const PATIENCE_MS = Number(process.env.STANCE_PATIENCE_MS ?? 60_000); // It is only there to end a test that hangs.

const scratch = mkdtempSync(join(tmpdir(), "stance-studio-"));
const children = new Set();
process.on("exit", () => {
  for (const child of children) child.kill();
  rmSync(scratch, { recursive: true });
});

/** A new folder of files, given by name, such as "tests/bark.csv", and content. */
export function folder(files = {}) {
  const path = mkdtempSync(join(scratch, "world-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  }
  return path;
}

export function stance(...words) {
  return execFileSync(program, words.map(String), { encoding: "utf8", maxBuffer: Infinity });
}

/** Calls `read` until it gives a true value, and returns that. */
export async function until(read, describe = () => String(read)) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await pause(20)) {
    const value = await read();
    if (value) return value;
  }
  assert.fail(`waited in vain for ${describe()}`);
}

/** Calls `read` until it gives a value that equals `expected`, or that matches it if it is a regular expression. */
export async function eventually(read, expected) {
  let last;
  const fits = (value) => (expected instanceof RegExp ? expected.test(value) : isDeepStrictEqual(value, expected));
  const wanted = expected instanceof RegExp ? expected : JSON.stringify(expected);
  await until(async () => fits((last = await read())), () => `${wanted}, and last saw ${JSON.stringify(last)}`);
}

/** Starts `stance studio` or a game, and waits for the address that it prints. `stop` ends it. */
export async function startServer(command, words) {
  const env = { ...process.env, STANCE_STUDIO: built, SDL_VIDEODRIVER: "dummy" };
  const child = spawn(command, words.map(String), { env, stdio: ["ignore", "pipe", "pipe"] });
  children.add(child);
  const ended = once(child, "exit");
  let output = "";
  const address = await new Promise((found, failed) => {
    const read = (chunk) => {
      const match = /http:\/\/\S+(?=\s)/.exec((output += chunk));
      if (match) found(match[0]);
    };
    for (const stream of [child.stdout, child.stderr]) stream.on("data", read);
    ended.then(() => failed(new Error(`${command} has ended:\n${output}`)), failed);
  });
  return { address, stop: () => (child.kill(), ended) };
}

export const serveFolder = (path) => startServer(program, ["studio", path, "--port", 0, "--no-open"]);

/** Serves the built page from a subfolder, as any web host would. */
export async function serveStatic() {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const server = createServer(({ url }, response) => {
    const name = url.endsWith("/") ? "index.html" : basename(url);
    try {
      assert.ok(url.startsWith("/tools/studio/"));
      const content = readFileSync(join(built, name));
      response.writeHead(200, { "Content-Type": types[extname(name)] ?? "text/plain" }).end(content);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => (server.closeAllConnections(), server.close());
  return { address: `http://127.0.0.1:${server.address().port}/tools/studio/`, stop };
}

/** The fragment of a link that carries these files, given by name and text. */
export function linkTo(files, { title = "test", rate = 60, seed = "1" } = {}) {
  const world = { title, rate, seed, files: Object.entries(files).map(([name, text]) => ({ name, text })) };
  return `#world=${deflateRawSync(JSON.stringify(world)).toString("base64url")}`;
}

/**
 * Runs in the page. Returns the box of the first element, or the reason why it cannot be clicked yet. A pane learns of
 * its new size in one frame and is fitted to it in the next, so the box must stay the same for three.
 */
async function restingBox([element]) {
  if (!element?.checkVisibility()) return "is not shown";
  element.scrollIntoView({ block: "nearest", inline: "nearest" });
  const box = element.getBoundingClientRect().toJSON();
  for (let frames = 0; frames < 3; ++frames) {
    await new Promise(requestAnimationFrame);
    if (JSON.stringify(element.getBoundingClientRect()) !== JSON.stringify(box)) return "moves";
  }
  const hit = element.getRootNode().elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  // The grid's unseen text box lies on the cursor's cell, and an arrow of the chart is one target with its label.
  const isReached = hit?.matches(".sheets-input") || (element.closest(".edge") ?? element).contains(hit);
  return isReached ? box : `is covered by ${hit?.cloneNode().outerHTML}`;
}

/** Runs in the page before its scripts. It lists the texts of the notices in `window.shownNotices`. */
function listNotices() {
  window.shownNotices = [];
  let last = "";
  new MutationObserver(() => {
    const text = document.querySelector(".shell-notices")?.textContent ?? "";
    if (text !== last) window.shownNotices.push((last = text).replace(/\s+/g, " "));
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

/** One tab with the studio. Its parts draw when the engine has answered, so actions wait for their element. */
export class Studio extends Page {
  /** Errors, warnings, dialogs and foreign requests. The list must be empty when the test ends. */
  problems = [];

  /** The text of each element that matches, with single spaces. */
  async texts(selector) {
    const texts = await this.withAll(selector, (elements) => elements.map((element) => element.textContent));
    return texts.map((text) => text.replace(/\s+/g, " ").trim());
  }

  /** The text of all that matches, joined by spaces. */
  async text(selector) {
    return (await this.texts(selector)).join(" ");
  }

  waitFor(selector) {
    return until(async () => !(await this.isHidden(selector)), () => `${selector}\n${this.problems.join("\n")}`);
  }

  waitForNo(selector) {
    return until(() => this.isHidden(selector), () => `the end of ${selector}`);
  }

  /** `expected` is the whole text, or a regular expression. */
  waitForText(selector, expected) {
    return eventually(() => this.text(selector), expected);
  }

  /** A note goes away by itself, or is replaced. So this also finds one that has come and gone since the last call. */
  async waitForNotice(expected) {
    await eventually(() => this.evaluate(() => window.shownNotices.join("\n")), expected);
    await this.evaluate(() => (window.shownNotices.length = 0));
  }

  waitForFocus(selector) {
    return this.waitFor(`${selector}:focus`);
  }

  /** Waits until the first element that matches has stopped moving and is not covered, and returns its place. */
  async boxOf(selector) {
    let found;
    await until(async () => (found = await this.withAll(selector, restingBox)).width,
      () => `${selector}, which ${found}\n${this.problems.join("\n")}`);
    return found;
  }

  async click(selector, options) {
    const { x, y, width, height } = await this.boxOf(selector);
    await this.mouse.click(x + width / 2, y + height / 2, options);
  }

  async focus(selector) {
    const takeFocus = ([element]) => (element?.focus(), element && element.getRootNode().activeElement === element);
    await until(() => this.withAll(selector, takeFocus), () => `${selector} to take the focus`);
  }

  async select(selector, text) {
    const isListed = ([list], wanted) => [...(list?.options ?? [])].some((option) => option.textContent === wanted);
    await until(() => this.withAll(selector, isListed, text), () => `the option ${text} of ${selector}`);
    await super.select(selector, text);
  }

  /** Presses one key, such as "Enter", "Control+s" or "Control+Shift+z". */
  async press(name) {
    const held = name.split(/\+(?=.)/);
    const key = held.pop();
    for (const modifier of held) await this.tab.keyboard.down(modifier);
    await this.tab.keyboard.press(key === "Space" ? " " : key);
    for (const modifier of held.reverse()) await this.tab.keyboard.up(modifier);
  }

  type(text) {
    return this.tab.keyboard.type(text);
  }

  /** Chooses a command of a menu in the top bar: "worlds" or "share". */
  async choose(menu, item) {
    await this.click(`#files-${menu}`);
    await this.click(`[role=menuitem]:has-text('${item}')`);
  }

  async reload() {
    await this.tab.reload();
    await this.waitFor("html[data-ready]");
  }
}

async function openTab(context, address, { prepare, width = 1280, height = 800, ignore }) {
  const tab = await context.newPage();
  tab.setDefaultTimeout(PATIENCE_MS);
  const studio = new Studio(tab);
  const report = (problem) => ignore?.test(problem) || studio.problems.push(problem);
  const home = new URL(".", address).href;
  tab.on("console", (message) => ["error", "warn"].includes(message.type()) && report(message.text()));
  tab.on("pageerror", (error) => report(error.stack ?? String(error)));
  tab.on("dialog", (dialog) => {
    if (dialog.type() !== "beforeunload") report(`a dialog: ${dialog.message()}`);
    dialog.accept().catch(() => undefined); // Firefox may have closed it already.
  });
  tab.on("request", (request) => {
    if (![home, "blob:", "data:"].some((start) => request.url().startsWith(start))) report(request.url());
  });
  await tab.setViewport({ width, height });
  await tab.evaluateOnNewDocument(() => {
    addEventListener("securitypolicyviolation", (event) => {
      console.error(`The policy ${event.violatedDirective} has blocked ${event.blockedURI}`);
    });
  });
  await tab.evaluateOnNewDocument(listNotices);
  if (prepare) await tab.evaluateOnNewDocument(prepare);
  await tab.goto(address);
  await studio.waitFor("html[data-ready]");
  return studio;
}

/**
 * Opens the studio with empty storage, waits until its world is loaded, and calls `use(studio, openAnother)`.
 * `openAnother(address?)` opens a second tab with the same storage. The options are:
 * - `address`: where the page is. Without it or `path`, the page comes from `file://`.
 * - `path`: a world to serve with `stance studio`.
 * - `files`, with `title`, `rate` and `seed`: a world for the page's own engine. Without it, the first example opens.
 * - `width` and `height`; `prepare`, which runs in the page before its scripts; and `ignore`, a regular expression
 *   for the problems that the test expects.
 */
export async function withStudio(browser, options, use) {
  const server = options.path && (await serveFolder(options.path));
  const home = server?.address ?? options.address ?? fileAddress;
  const context = await browser.createBrowserContext(options.context);
  const studios = [];
  const open = async (address = home) => {
    studios.push(await openTab(context, address, options));
    return studios.at(-1);
  };
  try {
    await use(await open(home + (options.files ? linkTo(options.files, options) : "")), open);
    assert.deepEqual(studios.flatMap((studio) => studio.problems), []);
  } finally {
    await context.close();
    await server?.stop();
  }
}
