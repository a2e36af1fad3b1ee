// `use: rspec`, with the real RSpec, Bundler, Rake and SimpleCov.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { without } from "../../support/adopted.mjs";
import { BuiltIn, each } from "../../support/built-in.mjs";
import { ends } from "../../support/workflow.mjs";

const project = (files, settings = "") => ({
  ".gitignore": "node_modules\nGemfile.lock\ncoverage\n",
  ".rspec": "--require spec_helper\n",
  Gemfile: 'gem "rspec"\ngem "rake"\n',
  "spec/spec_helper.rb": `def ran(name) = File.write(ENV["RAN"], "#{name.strip}\\n", mode: "a")
    RSpec.configure { |config| ${settings} }\n`,
  ...files,
});
const group = (body) => `RSpec.describe "x" do\n${body}\nend\n`;
const passing = (line) => group(`it("y") { ran(${line}) }`);
const two = ["spec/a_spec.rb", "spec/b_spec.rb"];
const suite = (run, keys = {}) => ({ use: "rspec", run, "max-units": 1, ...keys });
const codes = (results) => results.map((result) => result.code);

describe("RSpec", { concurrency: 2, skip: without("command -v bundle && command -v rspec") }, () => {
  test("the jobs run what the team's settings find", async () => {
    const named = ["spec/[id]_spec.rb", "spec/b $c'é\\_spec.rb", "spec/unforeseen_check.rb"];
    const files = project({
      ".rspec": `--require spec_helper --require support --order random --warnings --tag ~live
        --pattern spec/**/*_{spec,check}.rb --exclude-pattern spec/slow/*`,
      ...each([...named, "spec/slow/not_spec.rb"], passing),
      "spec/support.rb": `${passing('"required"')}
        RSpec.shared_examples("a cart") { |name| it("y") { ran(name) } }
        def describe_cart(name) = RSpec.describe(name) { it("y") { ran(name) } }`,
      "spec/a_defines_spec.rb": 'RSpec.shared_examples("a shop") { it("y") { ran("shop") } }\n',
      "spec/cart_spec.rb": `describe_cart("macro")\n${group('it_behaves_like "a cart", "cart"')}`,
      "spec/empty_spec.rb": '# It has no example of its own.\nrequire_relative "till"\n',
      "spec/till.rb": `TILL = "till"\n${passing("TILL")}`,
      "spec/relies_spec.rb": passing('"relies on #{TILL}"'),
      "spec/live_spec.rb": group('it("y", :live) { ran("live") }\nxit("z") {}'),
      "spec/nested_spec.rb": group(`it "starts RSpec" do
        printed = Bundler.with_original_env { \`rspec -O /dev/null inner.rb\` }
        expect([printed, ENV["SPEC_OPTS"], {}.respond_to?(:to_json)]).to match([/1 example, 1 failure/, nil, false])
        ran("nested")
      end`),
      "inner.rb": group("it { raise }"),
      "spec/z_uses_spec.rb": group('include_examples "a shop"\ninclude_examples "a cart", "second cart"'),
    });
    const expected = [...named, "required", "macro", "cart", "nested", "shop", "second cart"];
    expected.push("till", "relies on till");
    const built = new BuiltIn(suite("bundle exec rspec"), files);
    assert.deepEqual((await built.plain("bundle exec rspec")).ran, expected.toSorted());
    assert.doesNotMatch((await built.runsEachOnce(expected, { jobs: 9 })).printed, /\.rb:\d+: warning/);
  });

  test("the hook passes through Rake and a binstub, and joins the command's own SPEC_OPTS", async () => {
    const files = project({
      ...each(two, passing),
      Rakefile: 'require "rspec/core/rake_task"\nRSpec::Core::RakeTask.new(:spec)\n',
      "bin/rspec": 'require "bundler/setup"\nload Gem.bin_path("rspec-core", "rspec")\n',
    });
    const built = new BuiltIn(suite('bundle exec rake spec SPEC_OPTS="--format json"'), files);
    assert.match((await built.runsEachOnce(two)).printed, /"example_count":1/);
    await built.configure(suite("ruby bin/rspec")).runsEachOnce(two);
  });

  test("filters that look at all the examples choose as they do in the plain command", async () => {
    const settings = "config.run_all_when_everything_filtered = true; config.fail_if_no_examples = true";
    const files = project(
      { ...each(two, passing), "spec/b_spec.rb": group('it("y", :fast) { ran("fast") }') },
      `${settings}; config.filter_run_when_matching :focus`,
    );
    const built = new BuiltIn(suite("rspec --tag fast"), files);
    await built.runsEachOnce(["fast"]);
    built.project.write({ "spec/b_spec.rb": group('fit("y") { ran("focus") }') });
    await built.configure(suite("rspec")).runsEachOnce(["focus"]);
  });

  test("a failure, an error outside examples, an early exit, a missing hook and no examples are red", async () => {
    const files = {
      "spec/fails_spec.rb": group("it { raise }"),
      "spec/after_spec.rb": group("after(:all) { raise }\nit {}"),
      "spec/exits_spec.rb": group("it { exit 0 }\nit {}"),
    };
    const built = new BuiltIn(suite("rspec || true"), project(files, "config.fail_if_no_examples = true"));
    const { runs, gate, printed } = await built.round();
    assert.deepEqual(codes([...runs, gate]), [1, 1, 1, 1], printed);
    assert.match(printed, /spec\/fails_spec\.rb::1:1/);

    built.configure(suite("rspec --example nothing spec/fails_spec.rb spec/exits_spec.rb", { "max-units": 2 }));
    assert.notEqual((await built.round()).gate.code, 0);
    built.configure(suite("env -u SPEC_OPTS rspec spec/exits_spec.rb", { "max-units": 4 }));
    ends((await built.round()).runs[0], 1, /never loaded the hook for RSpec/);
  });

  test("two files that clash when they are loaded are red, though they are in different jobs", async () => {
    const files = each(two, (line, _, index) => `class Dummy < ${["Hash", "Array"][index]}; end\n${passing(line)}`);
    const { gate, printed } = await new BuiltIn(suite("rspec"), project(files)).round();
    ends(gate, 1, /spec\/b_spec\.rb/);
    assert.match(printed, /superclass mismatch/);
  });

  test("a long file is timed whole and divided by example, and an example that it gains runs once", async () => {
    const long = (names) =>
      `sleep 0.2\n${group(`before(:all) { sleep 0.2 }\nafter(:all) { sleep 0.2 }
        ${JSON.stringify(names)}.each { |name| it("same") { sleep 1; ran(name) } }`)}`;
    const names = ["a", "b", "c", "d"];
    const built = new BuiltIn(
      { use: "rspec", run: "rspec", split: "tests" },
      project({ "spec/long_spec.rb": long(names) }),
      { objective: "fastest", "max-jobs": 2, target: "4s" },
    );
    const { groups } = await built.runsEachOnce(names, { jobs: 1, learn: true });
    assert.ok(groups[0].units[0].seconds >= 4.6);
    built.project.commit({ "spec/long_spec.rb": long(["new", ...names]) });
    const divided = await built.runsEachOnce(["new", ...names]);
    assert.equal(divided.groups.filter(({ cases }) => cases > 0).length, 2);
  });

  test("SimpleCov's minimum is judged on the whole run", { skip: without("ruby -rsimplecov -e 1") }, async () => {
    const shop = "def f0\n  0\nend\ndef f1\n  1\nend\n";
    const files = project({
      ".rspec": "",
      ...each(two, (line, _, index) => `require "covered"\n${group(`it { f${index}; ran(${line}) }`)}`),
      "spec/covered.rb": `require "simplecov"
        SimpleCov.start { minimum_coverage 100; use_merging false }
        require "spec_helper"\nrequire "shop"\n`,
      "lib/shop.rb": shop,
    });
    const built = new BuiltIn(suite("rspec"), files);
    assert.match((await built.runsEachOnce(two)).printed, /it has SimpleCov's minimum_coverage/);
    built.project.commit({ "lib/shop.rb": `${shop}def unused\n  2\nend\n` });
    assert.deepEqual(codes((await built.round()).runs).sort(), [0, 1]);
  });
});
