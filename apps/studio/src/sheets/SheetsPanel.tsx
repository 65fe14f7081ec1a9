// The spreadsheet editor: tabs, toolbar, grid and problems.
import { Footer } from "./Footer";
import { Grid } from "./Grid";
import { undo, undoable, whereToEdit } from "./history";
import { Menu } from "./Menu";
import { openSheet } from "./store";
import { Suggestions } from "./Suggestions";
import { canAdd } from "./tab-commands";
import { naming, Tabs } from "./Tabs";
import { Toolbar } from "./Toolbar";
import "./sheets.css";
import "./grid.css";

function NoSheets() {
  if (!canAdd()) return <div class="sheets-empty"><p>This game has not told the studio where its sheets are.</p></div>;
  return (
    <div class="sheets-empty">
      <p>This world has no sheets yet. A chart is a table of rules for one kind of character.</p>
      <button onClick={() => (naming.value = "chart")}>Add a chart</button>
      {undoable.value.length > 0 && <button onClick={undo}>Undo</button>}
    </div>
  );
}

export function SheetsPanel() {
  const sheet = openSheet.value;
  const readOnlyNote = sheet && whereToEdit(sheet);
  return (
    <div class="sheets">
      <Tabs />
      {sheet && <Toolbar />}
      {readOnlyNote && <p class="sheets-read-only">{readOnlyNote}</p>}
      {sheet ? <Grid /> : <NoSheets />}
      {sheet && <Footer />}
      <Suggestions />
      <Menu />
    </div>
  );
}
