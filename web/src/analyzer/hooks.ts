import { useLayoutEffect, useState } from "preact/hooks";
import { analyze, cancel, type Report, type Request } from ".";

export interface Answered {
  /** The latest report. While `pending`, it answers an earlier request. */
  report?: Report;
  /** Why the analyzer gave no answer. */
  problem?: string;
  pending: boolean;
  retry: () => void;
}

let lanes = 0;

/** Asks the analyzer whenever the request is another object, and not at all without one. */
export function useAnswer(request: Request | undefined): Answered {
  const [answer, setAnswer] = useState<{ to: Request; report?: Report; problem?: string }>();
  const [lane] = useState(() => `hook-${++lanes}`);
  const [attempt, setAttempt] = useState(0);
  useLayoutEffect(() => {
    if (!request) return;
    void analyze(request, lane).then((result) => {
      if (result.status === "failed") setAnswer({ to: request, problem: result.message });
      if (result.status === "done") {
        setAnswer({ to: request, report: result.report, problem: result.report.refusal });
      }
    });
    return () => cancel(lane);
  }, [lane, request, attempt]);
  const retry = () => setAttempt(attempt + 1);
  if (!request) return { pending: false, retry };
  return { ...answer, pending: answer?.to !== request, retry };
}
