// Gathers the example worlds as CSV, which is what the page's own engine reads. The page opens on the first.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../..", import.meta.url));

// A sheet of `additions` goes below the sheet of the same name, if there is one. It does what the game does in C++.
const EXAMPLES = [
  { title: "Bees", about: "A small world to start with", folder: "apps/studio/examples/bees", isCsv: true },
  { title: "West World", about: "A miner and a cook", folder: "examples/westworld", rate: 1.25, first: "miner.csv" },
  { title: "Hero", about: "A character controller", folder: "examples/hero" },
  {
    title: "Towers", about: "Tower defence, played by a bot", folder: "examples/towers/sheets",
    inputs: "examples/towers/autoplay.csv", first: "plot.csv",
  },
  { title: "Duel", about: "A boss fight", folder: "examples/duel/sheets", first: "sparring_heron.csv" },
  {
    title: "Town", about: "10,000 people and a rumour", folder: "examples/town/sheets", first: "folk.csv",
    additions: "apps/studio/examples/town",
    edit: { name: "world.csv", pattern: /^PEOPLE,\d+/m, replacement: "PEOPLE,10000" },
  },
];

function readFolder(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith(".csv")).sort();
  return names.map((name) => ({ name, text: readFileSync(join(folder, name), "utf8").replace(/^\uFEFF/, "") }));
}

function convert(stance, path) {
  const folder = mkdtempSync(join(tmpdir(), "stance-example-"));
  try {
    execFileSync(stance, ["convert", path, folder], { stdio: ["ignore", "ignore", "inherit"] });
    return readFolder(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function gather(stance, { title, about, folder, isCsv, inputs, additions, edit, first, rate = 60 }) {
  const read = (path) => (isCsv ? readFolder(path) : convert(stance, path));
  const files = read(join(root, folder));
  if (inputs) files.push(...read(join(root, inputs)));
  for (const addition of additions ? readFolder(join(root, additions)) : []) {
    const namesake = files.find(({ name }) => name === addition.name);
    if (namesake) namesake.text += addition.text;
    else files.push(addition);
  }
  if (edit) {
    const file = files.find(({ name, text }) => name === edit.name && edit.pattern.test(text));
    if (!file) throw new Error(`${folder} no longer has ${edit.pattern} in ${edit.name}`);
    file.text = file.text.replace(edit.pattern, edit.replacement);
  }
  files.sort((a, b) => Number(b.name === first) - Number(a.name === first)); // The page shows the first chart.
  const tests = join(root, folder, "tests");
  if (existsSync(tests)) files.push(...read(tests).map(({ name, text }) => ({ name: `tests/${name}`, text })));
  return { title, about, rate, seed: "0", files };
}

/** `stance` is the path of the program. */
export const examples = (stance) => EXAMPLES.map((example) => gather(stance, example));
