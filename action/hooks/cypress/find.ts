// Cypress's command line launches a binary, which starts a Node process for the team's config. The hook is in both.
import { leaveEnvironment, mainScript, passOn } from "../shared/preload.ts";
import { watchLaunches } from "./command-line.ts";
import { Launch, launchVariable } from "./launch.ts";

const launchFolder = process.env[launchVariable];

if (launchFolder === undefined) {
  watchLaunches(__dirname);
  passOn(__dirname);
} else if (!process.versions.electron) {
  // This is the config process, or one that a test has started.
  leaveEnvironment(__dirname);
  delete process.env[launchVariable];
  delete process.env.ORIGINAL_NODE_OPTIONS;
  if (/\/require_async_child\.\w+$/.test(mainScript() ?? "")) {
    // Only this process pays for loading the search for specs.
    const { joinConfigProcess } = require("./config-process.ts") as typeof import("./config-process.ts");
    joinConfigProcess(__dirname, new Launch(launchFolder));
  }
}
