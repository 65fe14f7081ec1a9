// Makes reports with the program that STANCE names, and reads them in Chromium as a person would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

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

export function launch() {
  const executablePath = process.env.PATH.split(delimiter).map((path) => join(path, "chromium")).find(existsSync);
  assert.ok(executablePath, "there is no chromium on PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

class Inspector {
  constructor(page) {
    this.page = page;
  }

  /** The text of each element that matches, with single spaces. */
  async texts(selector) {
    return (await this.page.locator(selector).allTextContents()).map((text) => text.replace(/\s+/g, " ").trim());
  }

  async text(selector) {
    const texts = await this.texts(selector);
    assert.equal(texts.length, 1, `one element should match ${selector}`);
    return texts[0];
  }

  /** The text of each part of each element that matches. */
  table(selector) {
    return this.page.$$eval(selector, (rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));
  }

  /** The names and values that a panel lists. */
  async readings(panel) {
    return Object.fromEntries((await this.table(`${panel} .reading`)).map((parts) => [parts[0], parts.at(-1)]));
  }

  async tick() {
    return Number(await this.page.inputValue("#tick"));
  }

  async goTo(tick) {
    await this.page.fill("#tick", String(tick));
    await this.page.press("#tick", "Enter");
  }

  async pick(name) {
    await this.page.selectOption("#agent", { label: name });
  }

  /** Drags along a track from one share of its width to another. */
  async drag(selector, from, to, steps = 4) {
    const track = this.page.locator(selector).first();
    await track.scrollIntoViewIfNeeded();
    const { x, y, width } = await track.boundingBox();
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
    return this.page.$eval(selector, read, [across, down]);
  }

  style(selector, property) {
    return this.page.$eval(selector, (element, name) => getComputedStyle(element)[name], property);
  }
}

/**
 * Opens a report for `use`. An error or a warning, a dialog, and any request but the page's own are failures.
 * `prepare` runs in the page before its scripts.
 */
export async function inspect(browser, file, use, { prepare, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, offline: true, ...options });
  const address = pathToFileURL(file).href;
  const problems = [];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("dialog", (dialog) => problems.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => request.url() !== address && problems.push(`a request for ${request.url()}`));
  try {
    if (prepare) await page.addInitScript(prepare);
    await page.goto(address);
    assert.deepEqual(problems, []);
    await use(new Inspector(page), page);
    assert.deepEqual(problems, []);
  } finally {
    await page.close();
  }
}
