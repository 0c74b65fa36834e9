// One lesson: a prediction, and only then the result, the reason and a task.
import "../styles/base.css";
import "../reference/prose.css";
import { render } from "preact";
import { warmUp } from "../analyzer";
import type { File, Report, Request } from "../analyzer/types";
import { byId } from "../elements";
import { Store, stateOf } from "../state/store";
import { mountWorkbench } from "../workbench";
import { Checklist } from "./checklist";
import { type Goal, type Marked, markGoals } from "./goals";
import { progressOf, record, tickLessons } from "./progress";
import "./progress.css";
import "./lesson.css";

/** web/pages.LessonData */
interface Lesson {
  name: string;
  request: Request;
  report: Report;
  answer: number;
  goals: Goal[];
  solution: File[];
}

const lesson: Lesson = JSON.parse(byId("lesson").textContent);
const start = lesson.request.workspace;
const form = byId("prediction") as HTMLFormElement;

function reveal(prediction: number): void {
  const right = prediction === lesson.answer;
  byId("verdict").dataset.tone = right ? "passes" : "converts";
  byId("marking").textContent = right ? "Right." : "Not quite.";
  byId("main").classList.add("predicted");
  startTask();
}

function startTask(): void {
  const { files } = progressOf(lesson.name);
  const store = new Store(stateOf({ ...start, files: files ?? start.files }, lesson.request.calls));
  mountWorkbench(byId("workbench"), {
    store,
    report: files ? undefined : lesson.report,
    // The fix pane would give the task away.
    panes: ["source", "boundary", "stub"],
    // Only the source counts: flipping a build switch is no solution.
    onReport: () => void check(store.get().workspace.files),
  });
  showMarks(lesson.goals.map((goal) => ({ goal, met: false })));
  store.subscribe(({ workspace }, previous) => {
    if (workspace.files === previous.workspace.files) return;
    record(lesson.name, { files: workspace.files === start.files ? undefined : workspace.files });
  });
  byId("solve").onclick = () => store.updateWorkspace({ files: lesson.solution });
  byId("reset").onclick = () => store.updateWorkspace(start);
}

async function check(files: File[]): Promise<void> {
  const marks = await markGoals(lesson.goals, { ...start, files }, lesson.report.stub?.text);
  if (marks) showMarks(marks);
}

function showMarks(marks: Marked[]): void {
  render(<Checklist marks={marks} />, byId("goals"));
  const solved = marks.every(({ met }) => met);
  byId("next").classList.toggle("primary", solved);
  if (solved) record(lesson.name, { done: true });
  tickLessons();
}

form.onsubmit = (event) => {
  event.preventDefault();
  const prediction = Number(new FormData(form).get("choice"));
  record(lesson.name, { prediction });
  reveal(prediction);
  byId("verdict").focus();
};

tickLessons();
const { prediction } = progressOf(lesson.name);
if (prediction) reveal(prediction);
// The analyzer downloads while the reader thinks.
addEventListener("load", () => void warmUp());
