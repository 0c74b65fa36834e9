import { ExternalLink, RotateCcw } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { encodeLink } from "../review/link";
import { useStore } from "../state/hooks";
import type { State } from "../state/store";
import { Button } from "../ui";
import type { Session } from "../workbench/session";

export function Actions({ session, first }: { session: Session; first: State }) {
  const state = useStore(session.store);
  const analysed = useStore(session.analysis, ({ report }) => report?.release);
  const [link, setLink] = useState<string>();
  useEffect(() => {
    let current = true;
    // A link always names its release, which an embed may leave to the analyzer.
    const workspace = { ...state.workspace, release: state.workspace.release || analysed };
    void (workspace.release ? encodeLink({ ...state, workspace }) : Promise.reject())
      .catch(() => undefined)
      .then((fragment) => current && setLink(fragment && `./${fragment}`));
    return () => {
      current = false;
    };
  }, [state, analysed]);
  return (
    <>
      {state.workspace !== first.workspace && (
        <Button look="quiet" icon={RotateCcw} onClick={() => session.store.update(first)}>
          Reset
        </Button>
      )}
      {link && (
        <a class="button quiet" href={link} target="_blank" rel="noopener">
          Open in playground <ExternalLink size={14} />
        </a>
      )}
    </>
  );
}
