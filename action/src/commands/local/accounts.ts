import { defineCommand } from "../../command.ts";
import { type Account, journalStats, listMoments, Planner } from "../../core.ts";
import { today } from "../../host/clock.ts";
import type { Ui } from "../../ui.ts";
import { configOption, jsonOption } from "../options.ts";
import { planOptions, readConfig } from "../planning/prepare.ts";
import { allJournals, here, ProjectState, wholeNumber } from "./machine.ts";

function show(account: Account, json: boolean, ui: Ui): void {
  if (json) ui.print(JSON.stringify(account, null, 2));
  else ui.show(account.page());
}

export const list = defineCommand({
  name: "list",
  about: "Show what runs at each moment, and where",
  only: "cli",
  options: { ...configOption, profile: planOptions.profile, ...jsonOption },
  examples: [["", "Every moment's suites"]],
  async run({ config, profile, json }, ui) {
    show(listMoments(new Planner({ config: readConfig(config), overrides: { profile } }), here()), json, ui);
  },
});

export const stats = defineCommand({
  name: "stats",
  about: "Add up the checks that ran on this machine",
  only: "cli",
  options: {
    ...configOption,
    days: { value: "number", default: "30", about: "How far to look back" },
    all: { about: "Count every project, not only this one" },
    ...jsonOption,
  },
  examples: [["--all --days 7", "Runs, pass rate, time queued and money saved this week"]],
  async run({ config, days, all, json }, ui) {
    const journals = all ? allJournals() : new ProjectState(config).journal();
    show(journalStats(journals, today(), wholeNumber("days", days)), json, ui);
  },
});
