import { BookOpen, File } from "lucide-preact";
import type { Workspace } from "../analyzer/types";
import { type Store, stateOf } from "../state/store";
import { Menu, MenuItem, Sentence } from "../ui";

export interface Example {
  title: string;
  summary: string;
  workspace: Workspace;
  calls: string[];
}

export function ExamplesMenu({ store, examples }: { store: Store; examples: Example[] }) {
  const startBlank = () => {
    const { release } = store.get().workspace;
    store.load(stateOf({ files: [{ name: "example.pyx", text: "" }], release, fragment: true }));
  };
  return (
    <Menu look="quiet" icon={BookOpen} text="Examples">
      <MenuItem icon={File} onSelect={startBlank}>
        Empty file
      </MenuItem>
      {examples.map(({ title, summary, workspace, calls }) => (
        <MenuItem
          hint={<Sentence text={summary} />}
          onSelect={() => store.load(stateOf(workspace, calls))}
        >
          <Sentence text={title} />
        </MenuItem>
      ))}
    </Menu>
  );
}
