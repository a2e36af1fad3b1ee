import { defineCommand } from "../../command.ts";
import { jsonOption } from "../options.ts";
import { planOptions, prepare } from "./prepare.ts";

export const frontier = defineCommand({
  name: "frontier",
  about: "Show cost against wall time over a range of targets, with profiles side by side",
  options: {
    ...planOptions,
    targets: { value: "durations", repeats: true, about: "The targets to try, with commas between" },
    profiles: { value: "names", repeats: true, about: "The profiles to compare, with commas between. Default: all" },
    ...jsonOption,
  },
  examples: [
    ["", "From the soonest plan to the cheapest, for every profile"],
    ["--targets 5m,10m,15m --profiles hosted,hybrid", "Compare two profiles at three targets"],
  ],
  async run(values, ui) {
    const { planner, inputs } = await prepare(values, ui);
    const profiles = values.profiles.flatMap((names) => names.split(","));
    const curves = planner.frontier(inputs, {
      targets: values.targets,
      profiles,
      allProfiles: profiles.length === 0 && !values.profile,
    });
    if (values.json) ui.print(JSON.stringify(curves, null, 2));
    else ui.show(curves.page());
  },
});
