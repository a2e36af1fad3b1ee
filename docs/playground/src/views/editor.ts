import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Diagnostic, Place } from "../../../../pkg/ci_planner.js";

const colours = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: "var(--code-key)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
  { tag: [tags.separator, tags.punctuation, tags.brace, tags.squareBracket], color: "var(--faint)" },
]);

const notTyped = Annotation.define<true>();

/** The core counts characters from 1, after any byte-order mark. The editor counts UTF-16 code units from 0. */
function offset(text: Text, lineNumber: number, column: number): number {
  if (lineNumber > text.lines) return text.length;
  const line = text.line(lineNumber);
  const mark = lineNumber === 1 && line.text.startsWith("\ufeff") ? 1 : 0;
  return line.from + [...line.text].slice(0, mark + column - 1).join("").length;
}

/** Tab is left to the browser, so the keyboard is never trapped. */
export class Editor {
  readonly #view: EditorView;
  readonly #onEdit: (text: string) => void;

  constructor(parent: HTMLElement, onEdit: (text: string) => void) {
    this.#view = new EditorView({ parent });
    this.#onEdit = onEdit;
  }

  /** Starts another document, with no history. */
  open(text: string): void {
    const extensions = [
      lineNumbers(),
      lintGutter(),
      EditorView.lineWrapping,
      history(),
      yaml(),
      syntaxHighlighting(colours),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Config" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((each) => each.annotation(notTyped))) this.#onEdit(state.doc.toString());
      }),
    ];
    this.#view.setState(EditorState.create({ doc: text, extensions }));
  }

  /** The visitor can undo it. */
  replace(text: string): void {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: text };
    this.#view.dispatch({ changes, annotations: notTyped.of(true) });
  }

  mark(diagnostics: Diagnostic[]): void {
    const marks = diagnostics.flatMap(({ place, message, help }) =>
      place ? { ...this.#range(place), severity: "error" as const, message: `${message}\n${help}` } : [],
    );
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  goTo(place: Place): void {
    const { from, to } = this.#range(place);
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.#view.focus();
  }

  #range(place: Place): { from: number; to: number } {
    const text = this.#view.state.doc;
    const from = offset(text, place.line, place.column);
    return { from, to: Math.max(from, offset(text, place.endLine, place.endColumn)) };
  }
}
