// Checks a lesson's task by what the source does, never by how it is written.
import { analyze } from "../analyzer";
import type { Call, Report, Tone, Workspace } from "../analyzer/types";

/** playground/examples.Check */
export interface Goal {
  text: string;
  call?: string;
  release?: string;
  outcome?: string;
  checker?: Tone;
  sameStub?: boolean;
}

export interface Marked {
  goal: Goal;
  met: boolean;
  /** What happens instead, when the goal is not met. */
  instead?: string;
}

/** Marks each goal. Gives undefined if newer source is on its way, and no marks if it failed. */
export async function markGoals(
  goals: Goal[],
  workspace: Workspace,
  firstStub: string | undefined,
): Promise<Marked[] | undefined> {
  const answers = await Promise.all(
    goals.map(({ call, release = workspace.release }, at) =>
      analyze({ workspace: { ...workspace, release }, calls: call ? [call] : [] }, `goal-${at}`),
    ),
  );
  if (answers.some(({ status }) => status === "superseded")) return undefined;
  return goals.map((goal, at) => {
    const answer = answers[at];
    const instead =
      answer?.status === "done" ? shortfall(goal, answer.report, firstStub) : "Not checked.";
    return { goal, met: instead === undefined, instead };
  });
}

function shortfall(goal: Goal, report: Report, firstStub: string | undefined): string | undefined {
  if (report.refusal) return report.refusal;
  const call = report.calls?.[0];
  if (goal.outcome && call && outcomeOf(call) !== goal.outcome) return call.summary;
  if (goal.checker && call?.checker?.tone !== goal.checker) return call?.checker?.text ?? "";
  if (goal.sameStub && report.stub?.text !== firstStub) return "The stub has changed.";
  return undefined;
}

function outcomeOf({ outcome, value, exception }: Call): string {
  return `${outcome} ${exception ?? value ?? ""}`.trim();
}
