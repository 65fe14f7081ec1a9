// Makes seeded random edits with the editor's own modules, and has the engine split the text that they write.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { folder, root, serveFolder } from "./studio.js";

const studio = join(root, "apps/studio/");
const { outputFiles } = await createRequire(studio)("esbuild").build({
  stdin: {
    contents: ["content", "edits", "quoting"].map((name) => `export * from "./${name}";`).join(""),
    resolveDir: join(studio, "src/sheets"),
  },
  bundle: true, format: "esm", write: false,
});
const editor = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

let server;
before(async () => (server = await serveFolder(folder({ "a.csv": "state,to\nIdle,\n" }))));
after(() => server.stop());

async function split(name, text) {
  const headers = { "Content-Type": "application/json", Origin: new URL(server.address).origin };
  const body = JSON.stringify({ method: "split", name, text });
  const sheet = await (await fetch(new URL("api", server.address), { method: "POST", headers, body })).json();
  for (const row of sheet.rows) row.cells = row.cells.map((cell) => cell.trim());
  return { ...sheet, isMarkdown: name.endsWith(".md") };
}

/** Returns a function that gives whole numbers below its argument. */
function generator(seed) {
  let state = seed;
  return (limit) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
}

const PIECES = [
  "Run", "x", "7", " ", " ", ",", ";", "\t", '"', '""', "'", "|", "\\", "\\|", "\n", "\r\n", "\r", "=", "+", "-", "@",
  "#", "*", ">", "`", "```", "<!--", "<b>", "1.", ":", "sep=", "状", "😀", "é", "\uFEFF", "\u00A0", "\0", "\uD83D",
];
const randomText = (below) => Array.from({ length: below(6) }, () => PIECES[below(PIECES.length)]).join("");

/** The rows from `first` on, `count` of them, are the body of a table with three columns. */
const SHEETS = [
  { name: "a.csv", first: 1, count: 3, text: 'state,do,to\n"Idle",  say "Hi" ,Run\n,,\nRun,"a;\nb",Idle\n# end\n' },
  { name: "b.csv", first: 1, count: 2, text: '\uFEFFsep=;\r\nstate;do;to\r\nIdle;"x = 0,5";Run\r\nRun' },
  { name: "c.tsv", first: 1, count: 3, text: "state\tdo\tto\rIdle\t\tRun\r\n\nRun\ta, b\t\r" },
  {
    name: "d.md", first: 4, count: 2,
    text: "# Guard\n\n| state | do     | to  |\n|-------|:------:|-----|\n| Idle  | a \\| b | Run |\n| \\*    |" +
      "        |     |\n\nSome prose | with a pipe.\n",
  },
  { name: "e.md", first: 2, count: 2, text: "state | do | to\r\n--- | --- | ---\r\nIdle | x | Run\r\nRun | y\\" },
  { name: "f.md", first: 2, count: 2, text: "> |state|do|to|\n> |-|-|-|\n> |Idle|x|Run|\n> |Run|y||  \n\nEnd\n" },
];

const withoutBlankEnd = (cells) => cells.slice(0, cells.findLastIndex((cell) => cell.length > 0) + 1);
const cellsOf = ({ rows }) => withoutBlankEnd(rows.map(({ cells }) => withoutBlankEnd(cells)));

/** What a sheet can hold of typed text. A line of Markdown cannot hold a line break, or `\*` as a whole cell. */
function heldText(typed, isMarkdown, isAction) {
  const text = typed.replaceAll("\0", "").toWellFormed().replace(/\r\n?/g, "\n").trim();
  if (!isMarkdown) return text;
  return text === "\\*" ? "*" : text.replace(/(;?)\s*\n\s*/g, (_, mark) => (mark || isAction ? "; " : " "));
}

for (const { name, text, first, count } of SHEETS) {
  test(`any text typed into ${name} is read back, and the other cells keep their bytes`, async () => {
    const original = await split(name, text);
    assert.equal(editor.textOf(original), text);
    for (let seed = 1; seed <= 150; seed++) {
      const below = generator(seed * 7919);
      const [row, column, typed] = [first + below(count), below(3), randomText(below)];
      const written = editor.textOf(editor.setCell(original, { row, column }, typed));
      const read = await split(name, written);
      const expected = original.rows.map(({ cells }) => ({ cells: [...cells] }));
      const cells = expected[row].cells;
      while (cells.length <= column) cells.push("");
      cells[column] = heldText(typed, original.isMarkdown, column === 1);
      const message = `seed ${seed}: ${JSON.stringify(typed)} gave ${JSON.stringify(written)}`;
      assert.deepEqual(cellsOf(read), cellsOf({ rows: expected }), message);
      assert.equal(read.before, original.before, message);
      original.rows.forEach((old, index) => {
        if (index !== row) return assert.deepEqual(read.rows[index], old, message);
        const others = ({ raw }) => old.raw.map((_, at) => (at === column ? "" : (raw[at] ?? "").trimEnd()));
        assert.deepEqual(others(read.rows[row] ?? { raw: [] }), others(old), message);
      });
    }
  });

  test(`after any run of edits to ${name}, the engine reads the cells that the grid shows`, async () => {
    const original = await split(name, text);
    for (let seed = 1; seed <= 60; seed++) {
      const below = generator(seed * 104729);
      let [content, rows, columns] = [original, count, 3];
      for (let step = 0; step < 8; step++) {
        const [row, column] = [first + below(rows), below(columns)];
        const table = { top: first - (content.isMarkdown ? 2 : 1), bottom: first + rows - 1 };
        const action = below(7);
        if (action === 0) [content, rows] = [editor.insertRows(content, first + below(rows + 1), 1), rows + 1];
        else if (action === 1 && rows > 1) [content, rows] = [editor.deleteRows(content, row, row), rows - 1];
        else if (action === 2) content = editor.moveRows(content, row, row, first + below(rows));
        else if (action === 3) {
          content = editor.spliceColumns(content, { ...table, left: column, right: column }, "insert");
          columns++;
        } else content = editor.setCell(content, { row, column }, randomText(below));
      }
      const read = await split(name, editor.textOf(content));
      const message = `seed ${seed}: ${JSON.stringify(editor.textOf(content))}`;
      assert.deepEqual(cellsOf(read), cellsOf(content), message);
    }
  });
}

test("any copied cells are pasted as they were, and none looks like a formula", async () => {
  for (let seed = 1; seed <= 200; seed++) {
    const below = generator(seed * 15485863);
    const block = [0, 1].map(() => [0, 1, 2].map(() => editor.cleanText(randomText(below))));
    const copied = block.map((cells) => cells.map(editor.clipboardCell).join("\t")).join("\n");
    const { rows } = await split("clipboard", copied);
    assert.deepEqual(rows.map(({ cells }) => cells), block, `seed ${seed}`);
    for (const raw of rows.flatMap((row) => row.raw)) assert.doesNotMatch(raw, /^"?([=+@]|-(?![\d.]+$))/);
  }
});

test("a first cell that looks like Excel's separator line stays a cell", async () => {
  const content = editor.setCell(await split("a.csv", "x\nstate,to\n"), { row: 0, column: 0 }, "sep=;");
  assert.deepEqual(cellsOf(await split("a.csv", editor.textOf(content))), [["sep=;"], ["state", "to"]]);
});

test("in Markdown, text under a table extends it, and cells pasted into prose become a table", async () => {
  const original = await split("a.md", "| state | to |\n|---|---|\n| A | B |\n\nProse\n\n");
  const longer = editor.setCell(original, { row: 3, column: 1 }, "C");
  const [content] = editor.writeBlock(longer, { row: 7, column: 0 }, [["constant", "value"], ["N", "1"]]);
  assert.equal(editor.textOf(content), "| state | to |\n|---|---|\n| A | B |\n| | C |\n\nProse\n\n" +
    "| constant | value |\n|---|---|\n| N | 1 |\n");
});
