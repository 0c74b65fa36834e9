// The page's side of the analyzer: one job runs, and each lane has at most one
// waiting, which a newer request replaces. So typing never builds a backlog.
import { Engine } from "./engine";
import { Failure, type FailureReason } from "./failure";
import type { Report, Request } from "./types";

export type * from "./types";

export type Answer =
  | { status: "done"; report: Report }
  /** A newer request was made in the same lane. Show nothing: its answer follows. */
  | { status: "superseded" }
  /** The next request starts a new worker, so trying again is just asking again. */
  | { status: "failed"; reason: FailureReason; message: string };

interface Job {
  lane: string;
  request: string;
  settle: (answer: Answer) => void;
}

const waiting = new Map<string, Job>();
let running: Job | undefined;
let draining = false;
let engine: Promise<Engine> | undefined;

/** Starts downloading and compiling ahead of the first request. */
export function warmUp(): Promise<Engine> {
  if (!engine) {
    engine = Engine.start();
    engine.catch(() => {
      engine = undefined;
    });
  }
  return engine;
}

/**
 * Analyses a request; never rejects. Work that typing must not cancel, such as
 * an export, names a lane of its own.
 */
export function analyze(request: Request, lane = "editor"): Promise<Answer> {
  cancel(lane);
  return new Promise((settle) => {
    waiting.set(lane, { lane, request: JSON.stringify(request), settle });
    if (!draining) void drain();
  });
}

/** Supersedes a lane's outstanding request without making another. */
export function cancel(lane = "editor"): void {
  if (running?.lane === lane) running.settle({ status: "superseded" });
  waiting.get(lane)?.settle({ status: "superseded" });
  waiting.delete(lane);
}

async function drain(): Promise<void> {
  draining = true;
  while (waiting.size > 0) {
    try {
      // The job is chosen after the wait, so that only the newest one runs.
      const ready = await warmUp();
      const [job] = waiting.values();
      job?.settle(await runOn(ready, job));
    } catch (error) {
      for (const job of waiting.values()) job.settle(failed(error));
      waiting.clear();
    }
  }
  draining = false;
}

async function runOn(ready: Engine, job: Job): Promise<Answer> {
  waiting.delete(job.lane);
  running = job;
  try {
    return { status: "done", report: JSON.parse(await ready.run(job.request)) };
  } catch (error) {
    ready.stop();
    engine = undefined;
    void warmUp();
    return failed(error instanceof Failure ? error : new Failure("crash"));
  } finally {
    running = undefined;
  }
}

function failed(error: unknown): Answer {
  const { reason, message } = error instanceof Failure ? error : new Failure("unsupported");
  return { status: "failed", reason, message };
}
