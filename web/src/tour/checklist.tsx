import { Circle } from "lucide-preact";
import { Code, Sentence, Toned } from "../ui";
import type { Marked } from "./goals";

export function Checklist({ marks }: { marks: Marked[] }) {
  const met = marks.filter((mark) => mark.met).length;
  const solved = met === marks.length;
  return (
    <div class="checklist" data-solved={solved}>
      <ul aria-label="Goals">
        {marks.map(({ goal, met, instead }) => (
          <li>
            <Toned tone={met ? "passes" : "unknown"} icon={met ? undefined : Circle}>
              <span class="visually-hidden">{met ? "Met: " : "Not met: "}</span>
              <Sentence text={goal.text} />
              {!met && (
                <span class="instead">
                  {goal.call && <Code text={goal.call} />}
                  {instead && <Sentence text={instead} />}
                </span>
              )}
            </Toned>
          </li>
        ))}
      </ul>
      <p role="status">{solved ? "Solved." : `${met} of ${marks.length} goals met`}</p>
    </div>
  );
}
