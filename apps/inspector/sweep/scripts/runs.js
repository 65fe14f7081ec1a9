// Lists runs, and shows the command that replays one.
import { andMore, button, byId, control, counted, make, setHeading } from "../../scripts/dom.js";

const mostListedRuns = 200;

/** @param {import("./data.js").View} view */
export function drawRuns(view) {
  const { sweep, setting, bar } = view;
  const runs = bar?.runs ?? [...setting.seeds.keys()];
  const seed = view.seed || setting.seeds[runs[0]];
  const title = counted(runs.length, "run") + (bar ? ` in which ${bar.label}` : "");
  setHeading("runs-heading", title, "Pick or type a seed to get the command that replays its run.");
  control("seed").placeholder = seed;
  if (control("seed").value.replace(/\D/g, "") !== view.seed) control("seed").value = view.seed;
  byId("command").textContent = `${setting.command} --seed ${seed}`;
  byId("copy").textContent = "Copy";

  const header = make("tr", "", ...["seed", ...sweep.series, "ended by"].map((name) => make("th", "", name)));
  const rows = runs.slice(0, mostListedRuns).map((run) => {
    const own = setting.seeds[run];
    const pick = Object.assign(button("", () => view.update({ seed: own }), own), { id: `seed-${own}` });
    const values = setting.series.map(({ values, bools }) => String(bools ? values[run] === 1 : values[run] ?? "–"));
    const end = make("td", setting.ends[run] === "error" ? "error" : "", setting.ends[run]);
    return make("tr", own === seed ? "picked" : "", ...[pick, ...values].map((cell) => make("td", "", cell)), end);
  });
  byId("runs").replaceChildren(header, ...rows);
  byId("more").replaceChildren(...andMore(rows.length, runs.length, "run"));
}
