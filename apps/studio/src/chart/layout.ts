// Lays out charts in a worker, one at a time, so that a large one never blocks the page.
import source from "./layout-worker.ts?worker";

const PATIENCE_MS = 10_000;
/** A layout that has run for this long is ended when a newer one is waiting. A new worker would cost about as much. */
const OBSOLETE_PATIENCE_MS = 500;
const LAYOUTS_KEPT = 16;

export type Layout = { svg: string } | { failure: string };

/** The latest layouts by their DOT. Failures are kept too, so that a slow chart is not tried again on every key. */
const layouts = new Map<string, Layout>();
let workerAddress: string | undefined;
let worker: Worker | undefined;

function run(dot: string, isObsolete: () => boolean): Promise<Layout | undefined> {
  workerAddress ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const running = (worker ??= new Worker(workerAddress));
  const start = performance.now();
  return new Promise((resolve) => {
    const finish = (layout: Layout | undefined): void => {
      clearInterval(timer);
      if (!layout || "failure" in layout) {
        running.terminate();
        worker = undefined;
      }
      resolve(layout);
    };
    const timer = setInterval(() => {
      if (performance.now() - start > PATIENCE_MS) finish({ failure: "This chart takes too long to lay out." });
      else if (isObsolete()) finish(undefined);
    }, OBSOLETE_PATIENCE_MS);
    const failed = { failure: "This chart could not be laid out." };
    running.onerror = () => finish(failed);
    running.onmessage = ({ data }: MessageEvent<string | null>) => finish(data === null ? failed : { svg: data });
    running.postMessage(dot);
  });
}

let wantedDot = "";
let queue: Promise<unknown> = Promise.resolve();

/** The answer is undefined if a call with other DOT has come in the meantime. */
export function layOut(dot: string): Promise<Layout | undefined> {
  wantedDot = dot;
  const isObsolete = (): boolean => dot !== wantedDot;
  const answer = queue.then(async () => {
    const layout = layouts.get(dot) ?? (isObsolete() ? undefined : await run(dot, isObsolete));
    if (layout) layouts.set(dot, layout);
    if (layouts.size > LAYOUTS_KEPT) layouts.delete([...layouts.keys()][0]);
    return layout;
  });
  queue = answer.catch(() => undefined);
  return answer;
}
