// Keeps unsaved edits while the tab is reloaded. The address has the server's token, so each world has its own.

export interface Draft {
  name: string;
  text: string;
  /** The version of the file on which the edit is based. */
  version: string;
}

const KEY = `stance.drafts.${location.pathname}`;

export function loadDrafts(): Draft[] {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "[]") as Draft[];
  } catch {
    return [];
  }
}

export function storeDrafts(drafts: Draft[]): void {
  try {
    // If the new drafts do not fit, older ones must not come back in their place.
    sessionStorage.removeItem(KEY);
    sessionStorage.setItem(KEY, JSON.stringify(drafts));
  } catch {
    // The browser still warns before the page is left.
  }
}
