// The grid's fixed sizes in pixels, and the part of it that is in view.
import { signal } from "@preact/signals";

/** The row of column letters has this height too. sheets.css gets both sizes as custom properties. */
export const ROW_HEIGHT = 24;
export const GUTTER_WIDTH = 54;

export const viewport = signal({ top: 0, left: 0, width: 0, height: 0 });
