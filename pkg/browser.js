// The package's whole interface. The module's other exports serve the Action, the command line and the playground.
export { checkConfig, default, Planner } from "./ci_planner.js";
