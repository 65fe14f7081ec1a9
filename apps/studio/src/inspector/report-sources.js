// The markup and the styles of the page that `stance run --report` writes, as text.
import common from "../../../inspector/common.css" with { type: "text" };
import page from "../../../inspector/page.css" with { type: "text" };
import markup from "../../../inspector/page.html" with { type: "text" };
import studio from "./shadow.css" with { type: "text" };

/** @type {string} */
export const reportMarkup = markup;
/** The report's styles, followed by what the studio changes in them. */
export const shadowStyles = [common, page, studio].join("\n");
