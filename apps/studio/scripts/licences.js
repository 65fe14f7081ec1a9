// Writes the notices that the licences of the bundled libraries require.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const RULE = "=".repeat(80);

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
  return { name, title: `${name} ${version} (${license})`, text: texts.join("\n\n") };
}

/**
 * `inputs` are the bundled files, as paths from `home`. The folder licences/ has the notices of what no package
 * declares, such as the C libraries inside WebAssembly. A package with no licence file must be named there.
 */
export function licences(home, inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const packages = [...folders].sort().map((folder) => noticeOf(join(home, folder)));
  const others = readdirSync(join(home, "licences")).sort().map((file) => {
    const [title, ...lines] = readFileSync(join(home, "licences", file), "utf8").split("\n");
    return { title, text: lines.join("\n").trim() };
  });
  const unknown = packages.find(({ name, text }) => !text && !others.some(({ title }) => title.includes(name)));
  if (unknown) throw new Error(`${unknown.name} has no licence file: add its notice to licences/`);
  const stance = { title: "Stance", text: readFileSync(join(home, "../../LICENSE"), "utf8").trim() };
  const notices = [stance, ...packages.filter(({ text }) => text), ...others];
  return notices.map(({ title, text }) => `${RULE}\n${title}\n${RULE}\n\n${text}\n`).join("\n");
}
