import { spawnSync } from "node:child_process";
import { locateSite, type Site } from "../core.ts";
import type { Ui } from "../ui.ts";
import { tryGit } from "./git.ts";

export const TOKEN_VARIABLES = ["GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];

const TOOL_TIME_LIMIT_MS = 10_000;

/** Without the variables, `gh` gives only a login that it stored for the very host that it is asked about. */
function ask(program: string, args: string[]): string | undefined {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !TOKEN_VARIABLES.includes(name)));
  const { status, stdout } = spawnSync(program, args, { env, encoding: "utf8", timeout: TOOL_TIME_LIMIT_MS });
  return (status === 0 && stdout.trim()) || undefined;
}

/** The URLs of the remotes, `origin` first. */
function remoteUrls(): string[] {
  const remotes = [...(tryGit(["remote", "--verbose"]) ?? "").matchAll(/^(\S+)\t(.+) \(fetch\)/gm)];
  return remotes.sort((a, b) => Number(b[1] === "origin") - Number(a[1] === "origin")).map(([, , url = ""]) => url);
}

/** The site that a remote's URL leads to, which may be no GitHub. */
export function siteOfRemote(remote: string, repository?: string): Site | undefined {
  const { GITHUB_API_URL: apiUrl = "", GH_HOST: ghHost = "" } = process.env;
  const clues = { repository: repository ?? "", apiUrl, ghHost, remote };
  const site = locateSite(clues);
  if (!site || site.isKnown || !site.isOverSsh) return site;
  const realHost = ask("ssh", ["-G", "--", site.host])?.match(/^hostname (.+)$/m)?.[1];
  return realHost ? locateSite({ ...clues, realHost }) : site;
}

export interface Whereabouts {
  readonly entry: Ui["entry"];
  /** The Action's input, which comes before any other token. */
  readonly token?: string;
  /** A repository's URL, in place of this checkout's. */
  readonly url?: string;
}

function tokenFor(site: Site, { entry, token }: Whereabouts): string | undefined {
  if (token && site.isKnown) return token;
  const fromVariable = site.tokenVariables.map((name) => process.env[name]?.trim()).find(Boolean);
  return fromVariable ?? (entry === "cli" ? ask("gh", ["auth", "token", "--hostname", site.host]) : undefined);
}

export function findSite(whereabouts: Whereabouts): { site: Site; token: string | undefined } | undefined {
  const { url } = whereabouts;
  const repository = url ? undefined : process.env.GITHUB_REPOSITORY;
  const remotes = url ? [url] : repository && process.env.GITHUB_API_URL ? [] : remoteUrls();
  for (const remote of remotes.length > 0 ? remotes : [""]) {
    const site = siteOfRemote(remote, repository);
    const token = site && tokenFor(site, whereabouts);
    if (site && (site.isKnown || token)) return { site, token };
  }
  return undefined;
}
