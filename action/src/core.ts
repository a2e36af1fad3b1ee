// The bundles leave these imports as they are, so the Action, the command line and the library share one wasm file.
import "../../pkg/node.js";

export * from "../../pkg/ci_planner.js";
