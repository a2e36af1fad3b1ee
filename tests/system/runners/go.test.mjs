// `use: go`, with the real Go.
import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { describe, test } from "node:test";
import { without } from "../../support/adopted.mjs";
import { BuiltIn, each } from "../../support/built-in.mjs";
import { Project } from "../../support/project.mjs";

const goMod = (name) => `module example.com/${name}\ngo 1.21\n`;

/** A test file whose `TestIt` writes the line and then does `more`. */
const source = (line, { more = "", imports = [], others = "" } = {}) => `package p
import (${["os", "testing", ...imports].map((name) => `"${name}"`).join(";")})
func TestIt(t *testing.T) {
  file, _ := os.OpenFile(os.Getenv("RAN"), os.O_APPEND|os.O_WRONLY, 0)
  file.WriteString(${line})
  ${more}
}
${others}`;

const packages = (names, options) =>
  each(
    names,
    (line) => source(line, options),
    (name) => `${name}/p_test.go`,
  );

const unitsOf = (round) => new Map(round.groups.flatMap((group) => group.units).map((unit) => [unit.name, unit]));

describe("use: go", { skip: without("command -v go"), concurrency: 2 }, () => {
  test("each package runs once, with the team's flags, whether it was foreseen or not", async () => {
    const run = "go test -tags extra -count 1 -v ./... ./_unforeseen -run It -args -own=yes";
    const files = {
      "go.mod": goMod("shop"),
      "flag.go": "package p",
      "untested/p.go": "package p",
      "never/p_test.go": `//go:build never\n\n${source('"never\\n"')}`,
      "other/go.mod": goMod("other"),
      ...packages([".", "a", "a/a", "_unforeseen", "other"], {
        imports: ["flag"],
        others: 'var own = flag.String("own", "", "")\nfunc TestFiltered(t *testing.T) { t.Fail() }',
        more: 'if *own != "yes" { t.Fail() }',
      }),
      "tagged/p_test.go": `//go:build extra\n\n${source('"tagged\\n"', {
        imports: ["flag", "time"],
        others: 'func TestMain(m *testing.M) { flag.String("own", "", ""); time.Sleep(time.Second); m.Run() }',
      })}`,
    };
    const suite = new BuiltIn({ use: "go", run, "max-units": 3 }, files);
    const round = await suite.runsEachOnce([".", "a", "a/a", "_unforeseen", "tagged"], { jobs: 3 });
    const units = unitsOf(round);
    assert.deepEqual([...units.keys()].sort(), [".", "_unforeseen", "a", "a/a", "tagged", "untested"]);
    assert.ok(units.get("tagged").seconds > 1, "a package's time holds its TestMain");
    assert.match(round.printed, /^--- PASS: TestIt .*\nPASS\nok {2}\texample.com\/shop\/a\/a\t/m);
  });

  test("a wrapper that `go run` or `go tool` starts reaches the hook", async () => {
    const wrapper = `package main
import ("os"; "os/exec")
func main() {
  command := exec.Command("go", "test", "-count=1", "./"+os.Args[1])
  command.Stdout = os.Stdout
  if command.Run() != nil { os.Exit(1) }
}`;
    const mod = "module example.com/shop\ngo 1.24\ntool example.com/shop/_tools/wrap\n";
    const files = { "go.mod": mod, "_tools/wrap/main.go": wrapper, ...packages(["a", "b"]) };
    const run = "go run ./_tools/wrap a && go tool wrap b";
    await new BuiltIn({ use: "go", run, "max-units": 1 }, files).runsEachOnce(["a", "b"]);
  });

  test("a script tests several modules behind a link, and a test that starts Go is left alone", async () => {
    const inner = `command := exec.Command("go", "test", "-count=1", "../b")
      command.Env, command.Stdout = append(os.Environ(), "INNER=1"), os.Stdout
      if command.Run() == nil || os.Getenv("CI_PLANNER_NODE") != "" { t.Fail() }`;
    const files = {
      "my code/go.work": "go 1.21\nuse (\n./one\n./two\n)\n",
      "my code/one/go.mod": goMod("one"),
      "my code/two/go.mod": goMod("two"),
      "my code/one/a/p_test.go": source('"a\\n"', { imports: ["os/exec"], more: inner }),
      "my code/one/b/p_test.go": source('"b\\n"', { more: 'if os.Getenv("INNER") != "" { t.Fail() }' }),
      "my code/two/p_test.go": source('"two\\n"'),
      "test.sh": `set -e; cd link; go version
        go -C one test -count=1 -v ./...
        cd two; go test -json -coverprofile="$RAN.cover"; go tool cover -func="$RAN.cover"`,
    };
    const suite = new BuiltIn({ use: "go", run: "sh test.sh", "max-units": 1 }, files);
    symlinkSync("my code", suite.project.path("link"));
    const temporary = new Project().path("a b");
    mkdirSync(temporary);
    suite.project.env.TMPDIR = temporary;
    suite.project.commit();
    await suite.runsEachOnce(["a", "b", "b", "two"], { jobs: 3 });
  });

  test("a cached result counts as run, and gives no time", async () => {
    const suite = new BuiltIn({ use: "go", "max-units": 1 }, { "go.mod": goMod("shop"), ...packages(["a", "b"]) });
    assert.deepEqual((await suite.plain("go test ./a")).ran, ["a"]);
    const units = unitsOf(await suite.runsEachOnce(["b"]));
    assert.equal(units.get("a").seconds ?? null, null);
    assert.ok(units.get("b").seconds > 0);
  });

  for (const flag of ["", "-json"]) {
    test(`failures keep their verdict and their names, from \`go test ${flag}\``, async () => {
      const files = {
        "go.mod": goMod("shop"),
        ...packages(["fails"], { more: 't.Run("in side", func(t *testing.T) { t.Fail() })' }),
        ...packages(["panics"], { more: 'panic("no")' }),
        "unbuilt/p.go": 'package p\nvar _ int = ""',
        "unvetted/p.go": 'package p\nimport "fmt"\nfunc F() { fmt.Printf("%d", "") }',
      };
      const suite = new BuiltIn({ use: "go", run: `go test ${flag} ./... || true`, "max-units": 1 }, files);
      const round = await suite.round();
      assert.deepEqual(
        [...round.runs, round.gate].map(({ code }) => code),
        [1, 1, 1, 1, 1],
        round.printed,
      );
      const failed = round.groups.flatMap((group) => group.failedTests).join(" ");
      assert.match(failed, /fails\S*TestIt\/in_side/);
      assert.match(failed, /panics\S*TestIt/);
    });
  }

  test("what Go refuses for several packages, or for a wrong pattern, stays refused", async () => {
    const suite = new BuiltIn({ use: "go" }, { "go.mod": goMod("shop"), ...packages(["a", "b"]) });
    for (const [run, message] of [
      ['go test -cpuprofile "$RAN.cpu" ./...', /with multiple packages/],
      ["go test ./none/...", /no such file/],
    ]) {
      const round = await suite.configure({ use: "go", run, "max-units": 1 }).round();
      assert.equal(round.gate.code, 1);
      assert.match(round.printed, message);
    }
  });

  test("a command that goes round the hook fails, and is told why", async () => {
    const run = '"$(go env GOROOT)/bin/go" test ./...';
    const round = await new BuiltIn({ use: "go", run }, { "go.mod": goMod("shop"), "p.go": "package p" }).round();
    assert.equal(round.gate.code, 1);
    assert.match(round.printed.replace(/\s+/g, " "), /by the name `go`/);
  });
});
