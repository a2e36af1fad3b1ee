import { defineCommand } from "../../command.ts";
import { checkConfig } from "../../core.ts";
import { configOption } from "../options.ts";
import { readConfig } from "./prepare.ts";

export const validate = defineCommand({
  name: "validate",
  about: "Report every mistake in the config, without running anything",
  options: configOption,
  examples: [["", "Check .github/ci-planner.yml"]],
  async run({ config }, ui) {
    checkConfig(readConfig(config));
    ui.log(`${config} is valid.`);
  },
});
