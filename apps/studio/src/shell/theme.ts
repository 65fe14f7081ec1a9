// The page has the system's theme, unless the user has chosen the other one.
import { theme } from "../state";
import { preference, setPreference } from "./preferences";

type Theme = typeof theme.value;

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = (): Theme => (darkSystem.matches ? "dark" : "light");

function show(next: Theme): void {
  // Canvases read the colours when the signal changes, so the attribute comes first.
  document.documentElement.dataset.theme = next;
  theme.value = next;
}

function showChosenTheme(): void {
  const chosen = preference("theme");
  show(chosen === "light" || chosen === "dark" ? chosen : systemTheme());
}

export function startTheme(): void {
  showChosenTheme();
  darkSystem.addEventListener("change", showChosenTheme);
}

/** After a switch back to the system's theme, the page follows the system again. */
export function switchTheme(): void {
  const next = theme.value === "dark" ? "light" : "dark";
  setPreference("theme", next === systemTheme() ? undefined : next);
  show(next);
}
