// Sends requests to the engine: to the server that has served this page, or else to WebAssembly in a worker.
import type { Methods } from "./protocol";

declare global {
  /** server.js sets this. A server replaces that file. */
  const stanceHasServer: boolean;
  /** engine.js sets this: the worker's script, which holds the WebAssembly. A page from `file://` can fetch nothing. */
  const stanceWorkerSource: string;
}

/** The engine has refused a request, and says why. */
export class Refusal extends Error {}
/** The server does not answer, or the worker has crashed and lost its world. */
export class EngineLost extends Error {}

const WORKER_PATIENCE_MS = 20_000;

async function askServer(request: string): Promise<string> {
  const headers = { "Content-Type": "application/json" };
  const lost = (): never => {
    throw new EngineLost("The program that serves this page does not answer.");
  };
  const response = await fetch("api", { method: "POST", headers, body: request }).catch(lost);
  if (response.status === 413) throw new Refusal("These sheets are too large to send.");
  if (!response.ok) throw new EngineLost(`The server has refused this page (${String(response.status)}).`);
  return response.text().catch(lost);
}

async function startWorker(): Promise<Worker> {
  if (typeof stanceWorkerSource === "undefined") {
    await new Promise((loaded, failed) => {
      const script = Object.assign(document.createElement("script"), { src: "engine.js", onload: loaded });
      script.onerror = () => failed(new EngineLost("The file engine.js is missing."));
      document.head.append(script);
    });
  }
  return new Worker(URL.createObjectURL(new Blob([stanceWorkerSource], { type: "text/javascript" })));
}

let worker: Promise<Worker> | undefined;

async function askWorker(request: string): Promise<string> {
  const running = await (worker ??= startWorker());
  return new Promise((answered, failed) => {
    const giveUp = (why: string): void => {
      clearTimeout(timer);
      running.terminate();
      worker = undefined;
      failed(new EngineLost(why));
    };
    const timer = setTimeout(() => giveUp("The world took too long, and was stopped."), WORKER_PATIENCE_MS);
    running.onerror = () => giveUp("The engine could not start.");
    running.onmessage = ({ data }: MessageEvent<string | null>) => {
      clearTimeout(timer);
      if (data === null) giveUp("The world needed more memory than a page has, and was stopped.");
      else answered(data);
    };
    running.postMessage(request);
  });
}

let lastAnswer: Promise<unknown> = Promise.resolve();

/** Requests are carried out one at a time, in the order of the calls. It throws a Refusal or an EngineLost. */
export async function call<M extends keyof Methods>(method: M, params: Methods[M][0]): Promise<Methods[M][1]> {
  const request = JSON.stringify({ method, ...params });
  const text = lastAnswer.then(() => (stanceHasServer ? askServer(request) : askWorker(request)));
  lastAnswer = text.catch(() => undefined);
  const answer = JSON.parse(await text) as Methods[M][1] & { error?: string };
  if (answer.error !== undefined) throw new Refusal(answer.error);
  return answer;
}
