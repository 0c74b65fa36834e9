import type { Callable, Parameter, ValueRow } from "../../analyzer/types";
import { Chip, Code, Dialog, runsOf, Sentence, Toned } from "../../ui";
import { useAsk, useSession } from "../hooks";
import { Waiting } from "../parts";

interface ValuesProps {
  callable: Callable;
  parameter: Parameter;
  onClose: () => void;
}

/** What one parameter does with each of a range of values. */
export function ValuesDialog({ callable, parameter, onClose }: ValuesProps) {
  const session = useSession();
  const asked = useAsk({ ask: "values", parameter: parameter.id });
  const rows = asked.report?.values;
  const tryCall = (call: string) => {
    onClose();
    session.tryCall(call);
  };
  return (
    <Dialog title={`Values for ${parameter.name} in ${callable.name}`} onClose={onClose}>
      <Waiting asked={asked} />
      {asked.report && !rows && <p class="empty">No value can be tried on this parameter.</p>}
      {rows && (
        <table class="values">
          <thead>
            <tr>
              <th scope="col">Value</th>
              <th scope="col">On Cython {asked.report?.release}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <Row row={row} onTry={tryCall} />
            ))}
          </tbody>
        </table>
      )}
    </Dialog>
  );
}

function Row({ row, onTry }: { row: ValueRow; onTry: (call: string) => void }) {
  const { value, call, tone, result, spread } = row;
  return (
    <tr>
      <th scope="row">
        {call ? (
          <button
            type="button"
            class="suggestion"
            title={`Try ${call}`}
            onClick={() => onTry(call)}
          >
            <Code text={value} />
          </button>
        ) : (
          <Code text={value} />
        )}
      </th>
      <td>
        <Toned tone={tone}>
          <Sentence text={result} />
          {spread && (
            <span class="values-releases">
              {runsOf(spread).map(({ tone, label, cells }) => (
                <span title={cells.at(-1)?.detail}>
                  <Chip tone={tone}>
                    {cells.map(({ release }) => release).join(", ")}: {label}
                  </Chip>
                </span>
              ))}
            </span>
          )}
        </Toned>
      </td>
    </tr>
  );
}
