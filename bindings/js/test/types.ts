// package.test.js compiles this against the installed package. It is never run.
import { type Agent, init, StanceError, World } from "stance";

await init({ wasm: new Uint8Array() });
using world = new World({ seed: 1n }).bindCall("play", (agent, sound: string) => console.log(agent.name, sound.length));
export const found: Agent | null = world.find("ann");
export const hash: bigint = world.hash();
export const isStop = (error: unknown) => error instanceof StanceError && error.code === "run";

for (const record of world.records()) {
  if (record.kind === "say") console.log(record.text.length);
  // @ts-expect-error: Only some kinds have a text.
  console.log(record.text);
}

world.chart("ant").writableColumn("x").array[0] = 1;
// @ts-expect-error: This column is only for reading.
world.chart("ant").column("x").array[0] = 1;
// @ts-expect-error: A formula cannot be async.
world.bindFormula("near", async () => true);
