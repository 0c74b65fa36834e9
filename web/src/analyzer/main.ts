// A script of its own, so that a link's analyzer starts before the page has loaded. Any other
// visit has a result that came with the page, and that goes first.
import { warmUp } from ".";

if (location.hash) void warmUp();

// For the browser tests and the benchmark, which import this script.
export { analyze } from ".";
