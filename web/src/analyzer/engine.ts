// One worker with the WASM running in it, and how to get one.
import { Failure } from "./failure";
import { giveUpDownloadAfterMs, moduleAt } from "./module";
import type { FromWorker, ToWorker } from "./protocol";

/** The analyzer's files in assets/, and a hash of the request and report types. */
interface Build {
  wasm: string;
  worker: string;
  shapes: string;
}

/** Defined by the bundler. analyzer.json holds the same for the newest deploy. */
declare const ANALYZER_BUILD: Build;

const hangAfterMs = 20_000;

let build = ANALYZER_BUILD;

export class Engine {
  private readonly worker = new Worker(asset(build.worker));
  private waiting: ((reply: FromWorker | Failure) => void) | undefined;
  private death: Failure | undefined;

  /** Starts an engine. If a deploy has removed this page's files, it uses the new ones. */
  static async start(): Promise<Engine> {
    try {
      return await Engine.boot();
    } catch (error) {
      if (error instanceof Failure && error.reason === "download" && (await adoptNewDeploy())) {
        return Engine.boot();
      }
      throw error;
    }
  }

  private static async boot(): Promise<Engine> {
    const engine = new Engine();
    try {
      await engine.exchange(await moduleAt(asset(build.wasm).href), giveUpDownloadAfterMs);
      return engine;
    } catch (error) {
      engine.stop();
      throw error;
    }
  }

  private constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.waiting?.(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      // A script that fails to load fires a plain Event; one that throws, an ErrorEvent.
      this.death = new Failure(event instanceof ErrorEvent ? "crash" : "download");
      this.waiting?.(this.death);
    };
  }

  /** Answers one request at a time. After it throws, the engine is of no more use. */
  async run(request: string): Promise<string> {
    const reply = await this.exchange(request, hangAfterMs);
    if (reply.kind !== "report") throw new Failure("crash");
    return reply.json;
  }

  stop(): void {
    this.worker.terminate();
  }

  private async exchange(message: ToWorker, patienceMs: number): Promise<FromWorker> {
    if (this.death) throw this.death;
    const timer = setTimeout(() => this.waiting?.(new Failure("hang")), patienceMs);
    const reply = await new Promise<FromWorker | Failure>((resolve) => {
      this.waiting = resolve;
      this.worker.postMessage(message);
    });
    clearTimeout(timer);
    if (reply instanceof Failure) throw reply;
    if (reply.kind === "crash" || reply.kind === "overflow") throw new Failure(reply.kind);
    return reply;
  }
}

function asset(name: string): URL {
  return new URL(name, import.meta.url);
}

/** Switches to the deployed analyzer, and reports whether that is a different one. */
async function adoptNewDeploy(): Promise<boolean> {
  const deployed: Build | undefined = await fetch(asset("../analyzer.json"), { cache: "no-store" })
    .then((response) => response.json())
    .catch(() => undefined);
  if (!deployed || (deployed.wasm === build.wasm && deployed.worker === build.worker)) return false;
  if (deployed.shapes !== build.shapes) throw new Failure("outdated");
  build = deployed;
  return true;
}
