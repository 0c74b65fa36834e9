// A script of its own, so that the analyzer starts before the editor has loaded.
import { warmUp } from ".";

void warmUp();

// For the browser tests and the benchmark, which import this script.
export { analyze } from ".";
