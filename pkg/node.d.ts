export * from "./ci_planner.js";
