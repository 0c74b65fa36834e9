// The tour's list of lessons.
import "../styles/base.css";
import "../reference/prose.css";
import "../tour/progress.css";
import { byId } from "../elements";
import { tickLessons } from "../tour/progress";

// Not only on load: going back shows the page as it was left.
addEventListener("pageshow", () => {
  const [next] = tickLessons();
  const done = document.querySelectorAll("a.done").length;
  if (done === 0) return;
  byId("tally").textContent =
    `${done} of ${document.querySelectorAll("[data-lesson]").length} done`;
  byId("continue").textContent = next ? "Continue the tour" : "Read it again";
  if (next) byId("continue").setAttribute("href", next.href);
});
