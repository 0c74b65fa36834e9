// Loading this bundle, or importing this file, gives every workbench on the page its editor.
import { editor } from "../workbench/source/editor-slot";
import { Editor } from "./editor";

editor.set((parent, session) => {
  const mounted = new Editor(parent, session);
  return () => mounted.destroy();
});
