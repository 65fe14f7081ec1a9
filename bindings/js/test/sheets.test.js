// Reading, checking and reloading sheets, and the diagnostics that this gives.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { formatDiagnostic, init, readSheetFiles, Sheets, World } from "stance";
import { dice, guards, guardSheet, quietWorld, temporaryFolder, throwsCode } from "./support.js";

await init();

test("strings, UTF-8, UTF-16 and Sheets all give the same world", () => {
  const utf8 = new TextEncoder().encode(guardSheet);
  const forms = [guardSheet, utf8, utf8.buffer, Buffer.from(`\ufeff${guardSheet}`, "utf16le")];
  const sources = [...forms.map((form) => ({ "guard.csv": form })), new Sheets({ "guard.csv": guardSheet })];
  assert.equal(new Set(sources.map((sheets) => quietWorld().load(sheets).hash())).size, 1);
});

test("a diagnostic marks the wrong part in JavaScript's units", () => {
  const sheets = { "a.csv": 'state,on,do\nA,tick,"say ""😀é""; golf = 1"' };
  throwsCode("data", () => quietWorld().load(sheets), /^a\.csv:C2: error: .*golf/);
  const [error] = new Sheets(sheets).check();
  assert.deepEqual([error.severity, error.file, error.cell], ["error", "a.csv", "C2"]);
  assert.equal(error.text.slice(error.start, error.end), "golf");
});

test("check gives warnings without throwing", () => {
  const found = new Sheets({ "a.csv": "state,on,to\nA,Go,A\nLost,Go,A" }).check();
  assert.match(found.map(formatDiagnostic).join("\n"), /^a\.csv:A3: warning: .*Lost/m);
});

test("warnings go to onWarning, or else to the console", (t) => {
  const sheets = { "a.csv": "state,on,do\nA,enter,send Echo\n,Echo,send Echo", "b.csv": "no,header\n1,2" };
  const warnings = [];
  new World({ onWarning: (warning) => warnings.push(formatDiagnostic(warning)) }).load(sheets);
  assert.equal(warnings.length, 2);
  assert.match(warnings.join("\n"), /b\.csv.*skipped.*\n.*64 rounds/);
  const warn = t.mock.method(console, "warn", () => {});
  new World().load(sheets);
  assert.deepEqual(warn.mock.calls.map((call) => call.arguments[1]), warnings);
});

test("any text comes back as it went in", () => {
  const draw = dice(3);
  const pieces = ["a", "é", "猫", "😀", "%s", "<b>", "'", "$&", ";", ",", "__proto__"];
  for (let round = 0; round < 30; ++round) {
    const text = Array.from({ length: 1 + draw(40) }, () => pieces[draw(pieces.length)]).join("");
    const world = quietWorld().keepRecords("say").load({ "a.csv": `state,on,do\nA,enter,"say ""${text}"""` });
    assert.equal([...world.records()][0].text, text);
  }
  const odd = quietWorld().load({ "a.csv": "variable,start\n__proto__,3\n\nstate,on\nA" }).find("a");
  assert.deepEqual(Object.entries(odd.variables()), [["__proto__", 3]]);
});

test("a reload keeps agents, lists its changes, and changes nothing if it is refused", () => {
  const world = quietWorld().load(guards);
  const ann = world.find("ann");
  ann.set("hp", 4);
  const before = world.hash();
  throwsCode("data", () => world.reload({ ...guards, "guard.csv": `${guardSheet}Pong,tick,nonsense` }));
  assert.equal(world.hash(), before);
  const edited = { "guard.csv": `${guardSheet}Sleep`, "world.csv": `${guards["world.csv"]}\ncid,guard,` };
  const changes = world.reload(edited, { spawnNewRows: true });
  assert.ok(changes.some((line) => line.includes("Sleep")) && changes.some((line) => line.includes("cid")));
  assert.deepEqual([ann.get("hp"), world.find("cid").state], [4, "Patrol"]);
});

test("the deepest expression and the deepest state fit on the stack", () => {
  const expression = `${"(1 + ".repeat(95)}n${")".repeat(95)}`;
  const path = Array(64).fill("S").join("/");
  const world = quietWorld().load({ "a.csv": `variable,start\nn,5\n\nstate,on,do\n${path},enter,n = ${expression}` });
  assert.equal(world.find("a").get("n"), 100);
  throwsCode("data", () => quietWorld().load({ "a.csv": `state,on,if,to\nA,tick,${"(".repeat(30_000)},A` }));
});

test("a folder is read without its hidden files and inner folders", async (t) => {
  const folder = temporaryFolder(t);
  const files = { ...guards, ".hidden.csv": "state\nA", "~$lock.csv": "state\nA", "picture.png": "" };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  mkdirSync(join(folder, "inner.csv"));
  const read = await readSheetFiles(pathToFileURL(folder));
  assert.deepEqual(Object.keys(read).sort(), [join(folder, "guard.csv"), join(folder, "world.csv")]);
  assert.equal(quietWorld().load(read).hash(), quietWorld().load(guards).hash());
  assert.equal(quietWorld().load(await readSheetFiles(join(folder, "guard.csv"))).find("guard").state, "Patrol");
  await assert.rejects(readSheetFiles(join(folder, "missing")), { code: "ENOENT" });

  writeFileSync(join(folder, "more.xlsx"), "");
  const withWorkbook = await readSheetFiles(folder);
  throwsCode("data", () => new Sheets(withWorkbook), /more\.xlsx.*only CSV and TSV/);
});
