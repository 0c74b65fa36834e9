import type { ComponentType } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Cell, useStore } from "../state/hooks";
import { Banner, Button } from "../ui";

/** A component that is downloaded on first use. `what` names it if that fails. */
export function lazy<Props extends object>(
  what: string,
  load: () => Promise<ComponentType<Props>>,
) {
  const loaded = new Cell<ComponentType<Props> | "failed" | undefined>(undefined);
  const preload = () => {
    load().then(
      (component) => loaded.set(component),
      () => loaded.set("failed"),
    );
  };
  function Lazy(props: Props) {
    const Loaded = useStore(loaded);
    useLayoutEffect(preload, []);
    if (Loaded !== "failed") return Loaded ? <Loaded {...props} /> : null;
    // A browser remembers a failed import, and a deploy may have removed the file.
    return (
      <Banner tone="refuses" actions={<Button onClick={() => location.reload()}>Reload</Button>}>
        The {what} could not be downloaded. Reload the page to go on.
      </Banner>
    );
  }
  return Object.assign(Lazy, { preload });
}
