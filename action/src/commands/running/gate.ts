import { defineCommand } from "../../command.ts";
import { cancellationArtifact, Gate, type Judgement, type Source, type Verdict } from "../../core.ts";
import { Failure, messageOf } from "../../failure.ts";
import { downloadText, downloadTexts, listArtifacts, uploadText } from "../../host/artifacts.ts";
import { workflowContext } from "../../host/context.ts";
import { readSource } from "../../host/files.ts";
import { learnFromReceipts } from "../../host/store.ts";
import type { Ui } from "../../ui.ts";
import { jsonOption } from "../options.ts";
import { runAttempt } from "./work.ts";

interface Evidence {
  readonly receipts: Source[];
  readonly cancellation?: string;
}

async function fetchEvidence(gate: Gate, ui: Ui): Promise<Evidence> {
  if (!gate.expectsReceipts()) return { receipts: [] };
  const artifacts = await listArtifacts().catch((error) => {
    throw new Failure("environment", `the jobs' receipts could not be listed: ${messageOf(error)}\n  Re-run the gate.`);
  });
  const wanted = [...gate.wanted(artifacts.map(({ name }) => name))].flatMap((index) => artifacts[index] ?? []);
  const { sources, failed } = await downloadTexts(wanted);
  if (failed[0]) ui.warn(`${failed[0]}. Re-run the gate.`);
  const cancelled = artifacts.findLast(({ name }) => name === cancellationArtifact(runAttempt()));
  const cause = cancelled && (await downloadText(cancelled).catch(() => ({ text: "" })));
  return { receipts: sources, cancellation: cause?.text };
}

async function learn(verdict: Verdict, receipts: readonly Source[], ui: Ui): Promise<void> {
  for (const plan of verdict.plans) {
    const own = plan.receipts.flatMap((index) => receipts[index] ?? []);
    await learnFromReceipts(own, { configPath: plan.config, complete: plan.complete }, ui).catch((error) =>
      ui.warn(`The timings were not updated: ${messageOf(error)}`),
    );
  }
}

async function leaveProof(gate: Gate, judgement: Judgement, ui: Ui): Promise<void> {
  const context = workflowContext();
  const [name, text] = context ? gate.proof(judgement, context) : [];
  if (!name || !text) return;
  await uploadText(name, "proof.json", text).catch((error) =>
    ui.log(`No proof is left for \`reuse\`: ${messageOf(error)}`),
  );
}

export const gate = defineCommand({
  name: "gate",
  about: "Pass only if everything that was planned passed",
  options: {
    needs: { value: "json", about: "The needed jobs' results and outputs: `toJSON(needs)`" },
    "may-skip": { value: "job", repeats: true, about: "Needed jobs that a condition of their own may skip" },
    ...jsonOption,
  },
  operands: { usage: "[receipt...]", about: "Files that `run --receipt` wrote" },
  examples: [['--needs "$NEEDS" receipts/*.json', "Judge a run from its jobs' results and receipts"]],
  async run(values, ui, operands) {
    if (!values.needs) throw new Failure("input", "`needs` is missing\n  Pass the workflow's `toJSON(needs)`.");
    const gate = new Gate(values.needs, values["may-skip"]);
    const { receipts, cancellation }: Evidence =
      ui.entry === "action" ? await fetchEvidence(gate, ui) : { receipts: operands.map((path) => readSource(path)) };
    const judgement = gate.judge(receipts, cancellation);
    const verdict = judgement.verdict();
    if (values.json) ui.print(JSON.stringify(verdict, null, 2));
    else ui.show(judgement.page());
    if (verdict.advisories[0]) ui.warn(`An advisory suite failed. ${verdict.advisories[0]}`);
    if (ui.entry === "action") {
      await leaveProof(gate, judgement, ui);
      await learn(verdict, receipts, ui);
    }
    if (verdict.failures[0]) throw new Failure("failed", verdict.failures[0]);
  },
});
