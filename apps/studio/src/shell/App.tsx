// Arranges the parts of the page.
import "./shell.css";
import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { ChartPanel } from "../chart";
import { FileBanner, FileMenu } from "../files";
import { HistoryPanel, WhyPanel } from "../inspector";
import { AgentsPanel, breakpoints, BreakpointsPanel, hasMap, MapPanel, PlayControls, TestsPanel } from "../play";
import { SheetsPanel } from "../sheets";
import { server, theme } from "../state";
import { Help } from "./Help";
import { Icon, Logo } from "./Icon";
import { onPageKey } from "./keys";
import { Notices } from "./Notices";
import { Pane, TabbedPane } from "./Pane";
import { Split } from "./Split";
import { switchTheme } from "./theme";

const wideWindow = matchMedia("(min-width: 1200px)");
const isWide = signal(wideWindow.matches);
wideWindow.addEventListener("change", () => (isWide.value = wideWindow.matches));

function TopBar() {
  const label = theme.value === "dark" ? "Switch to the light theme" : "Switch to the dark theme";
  return (
    <header class="shell-bar" tabIndex={-1}>
      <div class="shell-bar-files"><Logo /><FileMenu /></div>
      <div class="shell-bar-play"><PlayControls /></div>
      <div class="shell-bar-end">
        <button id="shell-theme" class="shell-plain" aria-label={label} title={label} onClick={switchTheme}>
          <Icon name={theme.value === "dark" ? "sun" : "moon"} />
        </button>
        <Help />
      </div>
    </header>
  );
}

function Sheets() {
  if (server.value.mode !== "game" || server.value.hasFiles) return <Pane label="Sheets"><SheetsPanel /></Pane>;
  return (
    <Pane label="Sheets">
      <div class="shell-empty">
        <h2>This game has no sheets to show</h2>
        <p>It has not said where they are. You can still follow its agents, send them events, and pause it.</p>
      </div>
    </Pane>
  );
}

/** The map is beside the chart if there is room, and otherwise in a tab. */
function Pictures() {
  const tabs = [{ title: "Chart", content: <ChartPanel /> }];
  if (hasMap.value && !isWide.value) tabs.push({ title: "Map", content: <MapPanel /> });
  return (
    <Split
      name="map" label="Width of the chart" direction="row" share={54}
      first={<TabbedPane label="Chart" tabs={tabs} />}
      second={hasMap.value && isWide.value && <Pane label="Map"><MapPanel /></Pane>}
    />
  );
}

function Details() {
  const tabs = [
    { title: "Why", content: <WhyPanel /> },
    { title: "History", content: <HistoryPanel /> },
    { title: "Breakpoints", content: <BreakpointsPanel />, count: breakpoints.value.length },
    { title: "Tests", content: <TestsPanel /> },
  ];
  return <TabbedPane label="Details" tabs={tabs} />;
}

export function App() {
  useLayoutEffect(() => {
    addEventListener("keydown", onPageKey, true);
    return () => removeEventListener("keydown", onPageKey, true);
  }, []);
  const share = !isWide.value ? 62 : hasMap.value ? 48 : 56;
  const upper = (
    <Split name="sheets" label="Width of the sheets" direction="row" share={share}
      first={<Sheets />} second={<Pictures />} />
  );
  const lower = (
    <Split name="agents" label="Width of the agents" direction="row" share={isWide.value ? share : 50}
      first={<Pane label="Agents"><AgentsPanel /></Pane>} second={<Details />} />
  );
  return (
    <>
      <TopBar />
      <FileBanner />
      <main class="shell-main">
        <Split name="upper" label="Height of the sheets" direction="column" share={63} first={upper} second={lower} />
      </main>
      <Notices />
    </>
  );
}

/** Stands in for the whole page if the engine does not answer at the start. */
export function Failure({ error }: { error: unknown }) {
  return (
    <main class="shell-empty" role="alert">
      <Logo />
      <h2>The studio could not start</h2>
      <p>{error instanceof Error ? error.message : String(error)}</p>
      <button onClick={() => location.reload()}>Try again</button>
    </main>
  );
}
