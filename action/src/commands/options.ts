/** Options that several commands share. */
export const configOption = {
  config: { value: "file", default: ".github/ci-planner.yml", about: "The config file" },
} as const;

export const profileOption = {
  profile: { value: "name", about: "The profile to use, whatever the rules say" },
} as const;

export const jsonOption = { json: { only: "cli", about: "Print JSON" } } as const;

export const tokenOption = {
  token: { value: "token", only: "action", about: "A token for GitHub's API. Commands never see it" },
} as const;
