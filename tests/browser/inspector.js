// Makes reports with the program that STANCE names, and reads them in a browser as a person would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Page } from "./browser.js";

export { launch } from "./browser.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = process.env.STANCE ?? join(root, "build/release/bin/stance");

const scratch = mkdtempSync(join(tmpdir(), "stance-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** A new folder of files, given by name and text. */
export function folder(files = {}) {
  const path = mkdtempSync(join(scratch, "world-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(path, name), text);
  return path;
}

export function stance(...words) {
  return execFileSync(program, words.map(String), { encoding: "utf8", maxBuffer: Infinity });
}

export function report(world, ...options) {
  const file = join(folder(), "report.html");
  stance("run", world, "--format", "none", "--report", file, ...options);
  return file;
}

/** The trace that a report holds, as a game would have written it. */
export function traceOf(file) {
  const parts = readFileSync(file, "utf8").matchAll(/id="trace-(.*?)">(.*?)<\/script>/g);
  const { outline, ...details } = Object.fromEntries([...parts].map(([, name, text]) => [name, JSON.parse(text)]));
  outline.agents.forEach((agent, index) => {
    Object.assign(agent, { values: details[`values-${index}`], why: details[`why-${index}`] });
  });
  return outline;
}

class Inspector {
  constructor(page) {
    this.page = page;
  }

  /** The text of each element that matches, with single spaces. */
  async texts(selector) {
    const texts = await this.page.withAll(selector, (elements) => elements.map((element) => element.textContent));
    return texts.map((text) => text.replace(/\s+/g, " ").trim());
  }

  async text(selector) {
    const texts = await this.texts(selector);
    assert.equal(texts.length, 1, `one element should match ${selector}`);
    return texts[0];
  }

  /** The text of each part of each element that matches. */
  table(selector) {
    const read = (rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent));
    return this.page.withAll(selector, read);
  }

  /** The names and values that a panel lists. */
  async readings(panel) {
    return Object.fromEntries((await this.table(`${panel} .reading`)).map((parts) => [parts[0], parts.at(-1)]));
  }

  async tick() {
    return Number(await this.page.withFirst("#tick", (input) => input.value));
  }

  async goTo(tick) {
    await this.page.withFirst("#tick", (input) => (input.focus(), input.select()));
    if (tick === "") await this.page.press("Backspace");
    await this.page.tab.keyboard.type(`${tick}\n`);
  }

  async pick(name) {
    await this.page.select("#agent", name);
  }

  /** Drags along a track from one share of its width to another. */
  async drag(selector, from, to, steps = 4) {
    const { x, y, width } = await this.page.boxOf(selector);
    await this.page.mouse.move(x + width * from, y + 8);
    await this.page.mouse.down();
    await this.page.mouse.move(x + width * to, y + 8, { steps });
    await this.page.mouse.up();
  }

  /** The colour of a canvas at shares of its width and height. */
  colourAt(selector, across, down) {
    const read = (canvas, [x, y]) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d"); // Chromium warns if one canvas is read often.
      context.drawImage(canvas, -Math.floor(canvas.width * x), -Math.floor(canvas.height * y));
      return context.getImageData(0, 0, 1, 1).data.join();
    };
    return this.page.withFirst(selector, read, [across, down]);
  }

  style(selector, property) {
    return this.page.withFirst(selector, (element, name) => getComputedStyle(element)[name], property);
  }
}

/**
 * Opens a report for `use`. An error or a warning, a dialog, and any request but the page's own are failures.
 * `prepare` runs in the page before its scripts. `hash` is the end of the address, from its "#".
 */
export async function inspect(browser, file, use, { prepare, hash = "", width = 1280 } = {}) {
  const tab = await browser.newPage();
  const address = pathToFileURL(file).href;
  const problems = [];
  tab.on("console", (message) => ["error", "warn"].includes(message.type()) && problems.push(message.text()));
  tab.on("pageerror", (error) => problems.push(error.stack));
  tab.on("dialog", (dialog) => problems.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
  tab.on("request", (request) => request.url().split("#")[0] !== address && problems.push(request.url()));
  try {
    await tab.setViewport({ width, height: 800 });
    if (prepare) await tab.evaluateOnNewDocument(prepare);
    await tab.goto(address + hash);
    assert.deepEqual(problems, []);
    const page = new Page(tab);
    await use(new Inspector(page), page);
    assert.deepEqual(problems, []);
  } finally {
    await tab.close();
  }
}
