// Asks the engine what kind it is, starts each part of the page, and draws the page.
import "./shell/base.css";
import { render } from "preact";
import { call } from "./engine";
import { startFiles } from "./files";
import { startInspector } from "./inspector";
import { startPlay } from "./play";
import { App, Failure } from "./shell/App";
import { startTheme } from "./shell/theme";
import { notifyOfError, server } from "./state";

async function start(root: Element): Promise<void> {
  startTheme();
  try {
    server.value = await call("hello", {});
  } catch (error) {
    render(<Failure error={error} />, root);
    return;
  }
  document.documentElement.dataset.mode = server.value.mode;
  startPlay();
  startInspector();
  render(<App />, root);
  await startFiles().catch(notifyOfError);
  document.documentElement.dataset.ready = "true";
}

const root = document.getElementById("studio");
if (root) void start(root);
