// The bundles leave this import as it is, so the Action, the command line and the library share one wasm file.
export * from "../../pkg/node.js";
