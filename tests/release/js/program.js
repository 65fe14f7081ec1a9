// Uses every public name of the npm package. Add to it, and change nothing. tsc checks the types in its comments.
import { Agent, formatDiagnostic, init, Sheets, StanceError, version, World } from "stance";
import { readSheetFiles } from "stance/node";
/** @import * as stance from "stance" */

/** @type {(holds: unknown) => asserts holds} */
function expect(holds) {
  if (!holds) throw new Error("an expectation failed");
}

/** @type {stance.InitOptions} */
const engine = { wasm: new URL("node_modules/stance/dist/stance.wasm", import.meta.url), maxMemory: 64 << 20 };
await init(engine);
expect(/^\d+\.\d+\.\d+$/.test(version()));

// Sheets and errors
const bad = new Sheets({ "bad.csv": "state,on,do\nA,tick,golf += 1\n" });
/** @type {stance.Diagnostic} */
const mistake = bad.check()[0];
expect(bad.warnings.length === 0 && mistake.severity === "error" && mistake.file === "bad.csv");
expect(mistake.cell === "C2" && mistake.text.slice(mistake.start, mistake.end) === "golf");
expect(formatDiagnostic({ ...mistake, severity: "warning" }).includes(mistake.message));
/** @type {stance.ErrorCode[]} */
const codes = ["data", "handle", "argument", "not-allowed", "run", "callback", "memory", "crash"];
const refusal = await Promise.resolve().then(() => new World().load(bad)).catch((error) => error);
expect(refusal instanceof StanceError && refusal.code === codes[0] && refusal.diagnostics.length === 1);
expect(new StanceError("run", "stopped", [mistake]).name === "StanceError");
bad.dispose();

// A world and its callbacks
/** @type {stance.SheetFiles} */
const files = await readSheetFiles(new URL("sheets", import.meta.url));
/** @type {stance.WorldOptions} */
const options = { rate: 10, seed: 7n, maxAgents: 100, maxLetters: 100, maxRecords: 100, onWarning: console.warn };
const seen = new Set();
/** @type {stance.StateHooks} */
const hooks = {
  enter: (agent) => seen.add(`${agent.name} enters`),
  update: (_, dt) => seen.add(dt > 0),
  exit: (agent) => seen.add(`${agent.name} exits`),
  receive: (_, /** @type {stance.Message} */ message) => message.events === "Noise",
};
/** @type {stance.CallFunction} */
const play = (_, sound) => void seen.add(sound);
/** @type {stance.FormulaFunction} */
const range = (_, from) => from + 1;
/** @type {stance.TraceOptions} */
const trace = { follow: ["ann"], title: "Guards" };
const world = new World(options).bindState("guard", "Alert", hooks).bindCall("play", play).bindFormula("range", range);
world.startTrace(trace);
world.load(files);

// Mail and records
const ann = world.find("ann");
expect(ann instanceof Agent && world.agent(ann.id) === ann && ann.toString().includes("ann"));
/** @type {stance.RecordKind[]} */
const kinds = ["enter", "exit", "change", "say", "call", "receive", "spawn", "remove"];
/** @type {stance.Payload} */
const hit = { amount: 3 };
/** @type {stance.SendOptions} */
const later = { after: 5, from: ann };
world.keepRecords(...kinds);
ann.send("Hit", hit, { from: ann });
world.deliver();
ann.send("Heal", 1, later);
world.cancel("Heal", { from: ann });
world.group("all").send("Noise");
world.step();
expect(ann.get("hp") === 7 && ann.get("reach") === 5);
expect(seen.has("ann enters") && seen.has("whistle") && seen.has(true));
expect(world.tick === 1 && world.rate === 10 && world.seed === 7n && !world.halted && world.diagnostics.length === 0);
/** @type {stance.MailCounts} */
const mail = world.mail;
expect(mail.pending === 0 && mail.delivered === 2 && mail.undeliverable === 0);
world.stopTrace();
expect(world.traceJson().includes("Guards"));

// Variables and columns
/** @type {stance.Value} */
const four = 4;
/** @type {stance.SharedVariables} */
const shared = world.shared;
ann.set("hp", four);
shared.set("alarms", four);
expect(ann.variables().hp === 4 && shared.get("alarms") === 4 && shared.variables().alarms === 4);
/** @type {stance.Chart} */
const guards = world.chart("guard");
/** @type {stance.Column<stance.ColumnArray>} */
const speeds = guards.writableColumn("speed");
/** @type {stance.ColumnType[]} */
const types = ["float", "int", "bool", "agent"];
speeds.array[0] = 2;
expect(speeds.type === types[0] && speeds.length === 1 && guards.column("speed").array[0] === 2);
const alert = guards.stateNumber("Alert");
expect(guards.ids().array[0] === ann.id && guards.states(0).array[0] === alert && guards.statePath(alert) === "Alert");

// Agents and groups
/** @type {stance.Values} */
const variables = { hp: 3 };
/** @type {stance.SpawnOptions} */
const start = { variables, state: "Alert", name: "bob" };
const bob = world.spawn(guards.name, start);
expect(bob.state === "Alert");
bob.go("Patrol");
expect(bob.isIn("Patrol") && bob.states[0] === "Patrol" && seen.has("bob exits"));
/** @type {stance.Group} */
const squad = world.group("squad");
bob.join(squad.name);
bob.timescale = 2;
squad.setTimescale(0.5);
bob.freeze(1);
squad.freeze(1);
expect(squad.ids()[0] === bob.id && squad[Symbol.iterator]().next().value === bob && bob.frozen && bob.timescale < 1);
bob.leave("squad");
bob.remove({ runExits: true });
/** @type {stance.AgentStatus[]} */
const statuses = ["absent", "running", "finished", "stopped"];
expect(bob.status === statuses[0] && ann.status === statuses[1]);

/** @param {stance.WorldRecord} record */
function details(record) {
  switch (record.kind) {
    case "enter": case "exit": return [record.state];
    case "change": return [record.from, record.to];
    case "say": return [record.text];
    case "call": return [record.name, ...record.args];
    case "receive": return [record.events, record.from?.name, JSON.stringify(record.payload)];
    case "spawn": return [record.chart, record.by === null];
    case "remove": return [record.chart];
    default: return [];
  }
}
const log = [...world.records()].map((record) => [record.tick, record.agent.id, ...details(record)].join(" "));
for (const line of ['0 1 Hit ann {"amount":3}', "0 1 Patrol Alert", "0 1 play whistle 2", "1 2 guard true"]) {
  expect(log.includes(line));
}

// Snapshots, saves and reloading
const [before, save, sheets] = [world.hash(), world.save(), new Sheets(files)];
/** @type {stance.Snapshot} */
const snapshot = world.snapshot(world.snapshot());
world.step();
expect(world.hash() !== before && world.restore(snapshot).length === 0 && world.hash() === before);
world.step();
expect(world.restore(save, sheets).length === 0 && world.hash() === before);
/** @type {stance.ReloadOptions} */
const edit = { runExits: true, spawnNewRows: true };
expect(world.reload(sheets, edit).length === 0);
for (const owner of [snapshot, sheets, world]) {
  owner.dispose();
  owner[Symbol.dispose]();
}
