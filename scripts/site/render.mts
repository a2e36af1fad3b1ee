// The site keeps the repository's layout, so links between pages hold, and the playground finds the wasm.
import { cpSync, existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

const site = resolve(process.argv[2] ?? "site");
const { GITHUB_SERVER_URL, GITHUB_REPOSITORY, GITHUB_SHA = "HEAD" } = process.env;
const repository = GITHUB_REPOSITORY && `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}`;
process.chdir(join(import.meta.dirname, "../.."));

const pages = globSync(["README.md", "docs/*.md"]).sort();
const assets = globSync(["docs/**/*.*", "pkg/*.{js,wasm}", "schema.json"], { exclude: ["**/*.md", "**/src/**"] });
const htmlPath = (page: string) => page.replace(/^README/, "index").replace(/\.md$/, ".html");
const from = (page: string, path: string) => posix.relative(posix.dirname(page), path);
const inline = (markdown: string) => new Marked().parseInline(markdown, { async: false });
const titleOf = (page: string) => inline(/^# (.*)/m.exec(readFileSync(page, "utf8"))?.[1] ?? page);

/** A link to a page gets its HTML, and a link to any other source goes to the repository. */
function relink(page: string, href: string): string {
  const [path = "", fragment] = href.split(/(?=#)/);
  if (path.startsWith("#") || URL.canParse(href)) return href;
  const target = posix.join(posix.dirname(page), path);
  const index = posix.join(target, "index.html");
  if (pages.includes(target)) return from(page, htmlPath(target)) + (fragment ?? "");
  if (assets.includes(target) || assets.includes(index)) return href;
  if (!existsSync(target)) {
    console.error(`${page} links to ${href}, which does not exist`);
    process.exitCode = 1;
  }
  return repository ? `${repository}/blob/${GITHUB_SHA}/${target}${fragment ?? ""}` : href;
}

function render(page: string): string {
  const markdown = new Marked(gfmHeadingId(), {
    walkTokens(token) {
      if (token.type === "link") token.href = relink(page, token.href);
    },
  });
  const link = (path: string, title: string) =>
    `<a href="${from(page, path)}"${path === htmlPath(page) ? ' aria-current="page"' : ""}>${title}</a>`;
  const links = pages.map((other) => link(htmlPath(other), titleOf(other)));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${titleOf(page).replace(/<[^>]*>/g, "")}</title>
<link rel="icon" href="${from(page, "docs/playground/icon.svg")}">
<link rel="stylesheet" href="${from(page, "style.css")}">
<nav>${links.toSpliced(1, 0, link("docs/playground/index.html", "Playground")).join("\n")}</nav>
<main>
${markdown.parse(readFileSync(page, "utf8"), { async: false })}</main>
`;
}

for (const path of assets) cpSync(path, join(site, path));
cpSync("scripts/site/style.css", join(site, "style.css"));
for (const page of pages) {
  mkdirSync(dirname(join(site, page)), { recursive: true });
  writeFileSync(join(site, htmlPath(page)), render(page));
}
