// The playground page: the opening example, or the link or draft that replaces it.
import "../styles/base.css";
import { render } from "preact";
import type { Report, Request } from "../analyzer/types";
import { byId } from "../elements";
import { mountReview } from "../review";
import { Journal } from "../review/journal";
import { Store, stateOf } from "../state/store";
import { mountWorkbench } from "../workbench";
import { type Example, ExamplesMenu } from "./examples";
import "./playground.css";

/** What the build ships in the page, so that a result shows before the analyzer arrives. */
interface Opening {
  request: Request;
  report: Report;
  examples: Example[];
}

const { request, report, examples }: Opening = JSON.parse(byId("opening").textContent);
const opening = stateOf(request.workspace, request.calls);
const store = new Store(opening);
const comparison = document.createElement("div");
const journal = new Journal(store);

render(<ExamplesMenu store={store} examples={examples} />, byId("examples"));
await journal.start();
const { session } = mountWorkbench(byId("workbench"), {
  store,
  comparison,
  report: store.get() === opening ? report : undefined,
});
mountReview(session, journal, {
  actions: byId("review-actions"),
  notices: byId("notices"),
  comparison,
});
