// The page inside an embed's frame. It never uses storage, so it leaves the visitor's draft alone.
import "../styles/base.css";
import { render } from "preact";
import { warmUp } from "../analyzer";
import { byId } from "../elements";
import { decodeLink } from "../review/link";
import { type State, Store } from "../state/store";
import { Banner, Sentence } from "../ui";
import { mountWorkbench } from "../workbench";
import { Actions } from "./actions";
import { hearFromHost, reportHeightOf } from "./host";
import { panesOf, stateOfSources, withOptions } from "./options";
import type { Options } from "./protocol";
import "./embed.css";

const query = new URLSearchParams(location.search);
const root = document.documentElement;
let chosenTheme: string | undefined;

function showTheme(theme: string | undefined): void {
  const shown = chosenTheme ?? theme;
  if (shown) root.dataset.theme = shown;
}

function show(state: State, options: Options, onResult?: () => void): void {
  if (options.theme === "light" || options.theme === "dark") chosenTheme = options.theme;
  showTheme(undefined);
  const first = withOptions(state, options);
  const { session } = mountWorkbench(byId("workbench"), {
    store: new Store(first),
    panes: panesOf(options),
    readOnly: options.readonly !== undefined && options.readonly !== "false",
    compact: true,
  });
  render(<Actions session={session} first={first} />, byId("embed-actions"));
  const stop = session.analysis.subscribe(() => {
    if (!session.currentReport()) return;
    stop();
    // After the panes have painted it.
    if (onResult) setTimeout(onResult);
  });
}

function complain({ message }: Error): void {
  render(
    <Banner tone="refuses">
      This demo cannot be shown. <Sentence text={message} />
    </Banner>,
    byId("workbench"),
  );
}

/** The host goes on showing its code block until there is a result to replace it with. */
async function showHosted(): Promise<void> {
  root.classList.add("hosted");
  const appear = () => reportHeightOf(byId("main"));
  const { sources, options } = await hearFromHost(showTheme);
  try {
    show(stateOfSources(sources, options), options, appear);
  } catch (error) {
    complain(error as Error);
    appear();
  }
}

async function showLink(): Promise<void> {
  addEventListener("hashchange", () => location.reload());
  const { comparison: _comparison, ...state } = await decodeLink(location.hash);
  show(state, Object.fromEntries(query));
}

void warmUp();
(query.has("hosted") ? showHosted() : showLink()).catch(complain);
