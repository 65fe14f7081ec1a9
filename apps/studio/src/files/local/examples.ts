// The worlds that come with the page.
import { DEFAULT_SETTINGS, type World } from "../world";

/** build.js puts them here. */
declare const STANCE_EXAMPLES: (World & { about: string })[];

export const examples = STANCE_EXAMPLES;

export const newWorld: World = {
  title: "New world",
  ...DEFAULT_SETTINGS,
  files: [{ name: "character.csv", text: "state,on,if,do,to\nIdle,,,,\n" }],
};
