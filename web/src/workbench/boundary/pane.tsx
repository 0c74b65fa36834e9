import type { Report } from "../../analyzer/types";
import { Pane } from "../parts";
import { Callables } from "./callables";
import { TriedCalls } from "./tried-calls";
import "./boundary.css";

export function BoundaryPane({ report }: { report?: Report }) {
  return (
    <Pane name="boundary" title="Call boundary" about="before the body runs">
      {report && (
        <>
          <TriedCalls report={report} />
          <Callables report={report} />
        </>
      )}
    </Pane>
  );
}
