export { ChartPanel } from "./ChartPanel";
