// Keeps small choices, such as the theme and the sizes of panes. The page works without them if storage is refused.

export function preference(name: string): string | undefined {
  try {
    return localStorage.getItem(`stance.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function setPreference(name: string, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(`stance.${name}`);
    else localStorage.setItem(`stance.${name}`, value);
  } catch {
    // The choice then lasts until the page is closed.
  }
}
