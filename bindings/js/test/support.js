// What the tests share: sheets, a seeded source of numbers, and temporary folders.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { StanceError, World } from "stance";

export const checkout = fileURLToPath(new URL("../../../", import.meta.url));

export const guardSheet = `
variable,type,start
hp,int,10
speed,float,1.5
armed,bool,true
foe,agent,
mood,"calm, angry",
alarms,shared int,0

constant,value
RANGE,4

event,type
Hit,"amount: int, knock: float, by: agent, hard: bool"
Heal,float
Noise,
Spin,

state,on,if,do,to
*,Hit,,hp -= value.amount; speed = value.knock; foe = value.by; armed = value.hard,
,Heal,,speed += value,
Patrol,Noise,,alarms += 1,Alert/Search
,Spin,,,Ping
Alert/Search,enter,,"play(""whistle"", hp, speed, armed, self, mood); say ""Who is there?""",
,after 3 ticks,,,Patrol
Ping,,,,Pong
Pong,,,,Ping
`;

export const guards = { "guard.csv": guardSheet, "world.csv": "agent,chart,count\nann,guard,\nwatch,guard,3" };

/** Its agents draw numbers on every tick, so that each seed and each tick has a hash of its own. */
export function crowd(count) {
  return {
    "ant.csv": `variable,type,start\nx,float,"random(0.0, 9)"\nn,int,index\nbig,bool,\nme,agent,self\n
state,on,if,do,to\nWalk,tick,,"x += random(-1.0, 1); big = x > 4",\n,tick,chance(0.2),,Rest\nRest,after 2 ticks,,,Walk`,
    "world.csv": `agent,chart,count\nants,ant,${count}`,
  };
}

export function quietWorld(options = {}) {
  return new World({ onWarning() {}, ...options });
}

export function steps(world, count) {
  for (let tick = 0; tick < count; ++tick) world.step();
  return world;
}

export function throwsCode(code, action, message = /./) {
  assert.throws(action, (error) => {
    assert.ok(error instanceof StanceError, String(error));
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return true;
  });
}

/** Gives a function that draws a whole number below its argument. */
export function dice(seed) {
  let state = BigInt(seed);
  return (limit) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 32n) % limit;
  };
}

export function temporaryFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "stance-js-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}
