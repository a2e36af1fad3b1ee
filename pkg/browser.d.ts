export { default } from "./ci_planner.js";
export * from "./node.js";
