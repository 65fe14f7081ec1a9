// Defines the worlds that several tests use.
import { folder, report } from "./inspector.js";

/** At rate 10, gus searches from tick 5 to 14, and again every 15 ticks. Each time, rex barks for 3 ticks. */
const watch = {
  "guard.csv": `state,on,if,do,to
Patrol,tick,,alarm += 1,
,tick,alarm >= LIMIT,"say ""Halt!""; send Help to rex",Search
,Bribe,,,Asleep
Search,after 1s,,alarm = 0,Patrol
Asleep,,,,
variable,start
alarm,0
constant,value
LIMIT,5
`,
  "dog.csv": "state,on,to\nNap,Help,Bark\nBark,after 0.3s,Nap\n",
  "world.csv": "agent,chart\ngus,guard\nrex,dog\n",
};

export function watchReport() {
  return report(folder(watch), "--rate", 10, "--ticks", 99);
}

const ants = {
  "ant.csv": `state,on,if,do,to
*,tick,,"steps += 1; hunger += random(0.0, 1.0)",
Seek,tick,hunger > 40,,Rest
,tick,chance(0.05),send Found after 0.1s,
,Found,,,Carry
Carry,"after random(0.2s, 1s)",,,Seek
Rest,after 0.5s,,hunger = 0,Seek
variable,start
steps,0
hunger,0.0
agent,chart,count
ant,ant,100
`,
};

/** A hundred agents, each with something new to record on each of 10,000 ticks. */
export function busyReport() {
  return report(folder(ants), "--ticks", 10_000);
}
