// Runs Graphviz. It answers DOT with SVG, or with null if Graphviz has failed.
import { instance } from "@viz-js/viz";

const ready = instance();

onmessage = ({ data }: MessageEvent<string>) => {
  ready.then((viz) => postMessage(viz.renderString(data, { format: "svg" }))).catch(() => postMessage(null));
};
