import { byId, debounced, toast } from "./dom.ts";
import { EXAMPLES } from "./examples.ts";
import { pack, unpack } from "./link.ts";
import { type Engine, Superseded } from "./planning/engine.ts";
import { OWN } from "./state.ts";
import { onControl } from "./views/controls.ts";
import { onFiles, readFiles, saveSvg } from "./views/files.ts";
import { showProblems } from "./views/verdict.ts";
import { Workbench } from "./workbench.ts";

const bench = new Workbench();

function report(error: Error): void {
  if (!(error instanceof Superseded)) toast(error.message);
}

function onClick(id: string, act: () => Promise<void>): void {
  byId(id).onclick = () => act().catch(report);
}

function holder(): Engine {
  if (!bench.session.holder) throw new Error("There is no plan for this config yet.");
  return bench.session.holder;
}

/** Safari lets a page write to the clipboard only in the click itself, so the text follows as a promise. */
async function copy(text: Promise<string>, done: string | Promise<string>): Promise<void> {
  const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  const written = write().then(
    () => true,
    () => false,
  );
  await blob;
  toast((await written) ? await done : "The browser did not let this page use the clipboard.");
}

onClick("copy-config", () => copy(Promise.resolve(bench.state.config), "Copied. Save it as `.github/ci-planner.yml`."));
onClick("copy-workflow", () =>
  copy(bench.errands.ask("workflow", bench.state.config), "Copied. Save it as `.github/workflows/ci.yml`."),
);
onClick("copy-matrix", async () => copy(holder().ask("matrix"), "Copied the matrix that the plan job would give."));
onClick("save-svg", async () => saveSvg(await holder().ask("svg")));
onClick("reset", () => bench.reset());
onClick("share", async () => {
  const packed = pack(bench.state);
  const link = packed.then(({ fragment }) => {
    history.replaceState(null, "", fragment);
    return location.href;
  });
  const said = packed.then(({ whole }) => {
    if (!whole)
      return "Copied a link to the config and controls. Your timings are too large for it: send the files too.";
    return bench.state.tab === OWN ? "Copied a link. Whoever has it can read your tests' names." : "Copied a link.";
  });
  await copy(link, said);
});

onControl((name, value) => bench.set(name, value));

onFiles(async (files) => {
  try {
    const unplaced = await bench.add(await readFiles(files));
    const names = unplaced.map((sheet) => `\`${sheet.path}\``).join(", ");
    if (names) toast(`Your config is kept. Add a suite named ${names}, match its \`files\`, or press Reset.`);
    byId("tabs").scrollIntoView({ block: "nearest" });
  } catch (error) {
    report(error as Error);
  }
});

let drawnWidth = byId("timeline").clientWidth;
new ResizeObserver(
  debounced(100, () => {
    if (drawnWidth !== byId("timeline").clientWidth) bench.session.compare();
    drawnWidth = byId("timeline").clientWidth;
  }),
).observe(byId("timeline"));

async function openAddress(): Promise<void> {
  const shared = await unpack(location.hash).catch(report);
  await bench.open(shared ?? history.state ?? EXAMPLES[0].id);
}

window.onhashchange = openAddress;
openAddress()
  .then(() => bench.loadEditor())
  .catch((error: Error) => showProblems([{ message: error.message, help: "" }], () => {}));
