import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { Source, SuiteTimings } from "../../../../pkg/ci_planner.js";
import { byId, element } from "../dom.ts";

/** They are all in the wasm's memory at once. */
const MAX_MEBIBYTES = 200;

export async function readFiles(files: File[]): Promise<Source[]> {
  if (files.reduce((sum, file) => sum + file.size, 0) > MAX_MEBIBYTES * 2 ** 20) {
    throw new Error(`These files are past the playground's limit of ${MAX_MEBIBYTES} MiB. Try the command line.`);
  }
  const read = async (file: File) => {
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} cannot be read. If it is a folder, drop the files in it.`);
    });
    return { path: file.name, text: legacyHookDecode(new Uint8Array(bytes)) };
  };
  return Promise.all(files.map(read));
}

/** Files can be chosen, or dropped anywhere on the page. */
export function onFiles(take: (files: File[]) => void): void {
  const input = byId<HTMLInputElement>("files");
  for (const button of document.querySelectorAll<HTMLElement>("[data-choose]")) button.onclick = () => input.click();
  input.onchange = () => {
    take([...(input.files ?? [])]);
    input.value = "";
  };
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // The editor would paste the file's text.
    event.stopPropagation();
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") take([...event.dataTransfer.files]);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) window.addEventListener(type, onDrag, true);
}

/** An example's sheets cannot be removed. */
export function showSheets(sheets: SuiteTimings[], remove?: (sheet: SuiteTimings) => void): void {
  const removal = (sheet: SuiteTimings) => ({ ariaLabel: `Remove ${sheet.path}`, onclick: () => remove?.(sheet) });
  const item = (sheet: SuiteTimings) =>
    element(
      "li",
      {},
      element("code", {}, sheet.path),
      element("span", { className: "faint" }, sheet.about),
      remove ? element("button", { type: "button", className: "quiet", ...removal(sheet) }, "Remove") : "",
    );
  byId("sheets").replaceChildren(...sheets.map(item));
}

export function saveSvg(svg: string): void {
  const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  element("a", { href, download: "plan.svg" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
