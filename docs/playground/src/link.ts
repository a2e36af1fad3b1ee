// A state in a URL's fragment, which browsers never send to a server.
import { CONTROLS, OWN, type State } from "./state.ts";

const PREFIX = "#v1.";
/** Longer links get cut by chat and mail programs. */
const MAX_LINK_LENGTH = 32_000;
/** Timings never shrink so much that more than this could fit in a link. */
const MAX_SHEET_BYTES = 1_000_000;
const MAX_STATE_BYTES = 10_000_000;

async function fragmentOf(state: State): Promise<string> {
  const packed = new Blob([JSON.stringify(state)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** An example's timings are generated again, so only the visitor's own are packed. */
export async function pack(state: State): Promise<{ fragment: string; whole: boolean }> {
  if (state.tab === OWN && state.sheets.reduce((sum, sheet) => sum + sheet.text.length, 0) <= MAX_SHEET_BYTES) {
    const fragment = await fragmentOf(state);
    if (fragment.length <= MAX_LINK_LENGTH) return { fragment, whole: true };
  }
  return { fragment: await fragmentOf({ ...state, sheets: [] }), whole: state.tab !== OWN };
}

function text(value: unknown): string {
  if (typeof value !== "string") throw new TypeError("not text");
  return value;
}

async function stateOf(base64: string): Promise<State> {
  const bytes = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_STATE_BYTES) throw new RangeError("too large");
      output.enqueue(chunk);
    },
  });
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  const { tab, config, controls, sheets }: State = await new Response(unpacked).json();
  return {
    tab: text(tab),
    config: text(config),
    controls: Object.fromEntries(CONTROLS.map((name) => [name, text(controls[name] ?? "")])),
    sheets: sheets.map((sheet) => ({ path: text(sheet.path), text: text(sheet.text), about: text(sheet.about) })),
  };
}

/** `undefined` for a fragment that is no link of ours. */
export async function unpack(fragment: string): Promise<State | undefined> {
  if (!/^#v\d+\./.test(fragment)) return undefined;
  if (!fragment.startsWith(PREFIX))
    throw new Error("This link comes from a newer playground, and cannot be read here.");
  return stateOf(fragment.slice(PREFIX.length)).catch(() => {
    throw new Error("This link is damaged, or was cut short. Ask for it again.");
  });
}
