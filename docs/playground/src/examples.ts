// Invented projects. Their tests' names are made here, and their times by the core.
import type { Api } from "./planning/worker.ts";
import type { Controls } from "./state.ts";

type Workload = Parameters<Api["generate"]>;

interface Example {
  id: string;
  title: string;
  about: string;
  config: string;
  controls?: Controls;
  workloads(): Workload[];
}

const AREAS =
  "account admin billing cart catalog checkout coupons inventory orders payments reviews search shipping tax".split(
    " ",
  );
const TOPICS = `access archive audit cache create currency delete details drafts edit errors events export filters form
  history import limits list locale merge notify paging preview refund retry rules schedule settings sort summary sync
  totals upload validate webhooks`.split(/\s+/);

/** `pattern` names up to 504 units by `AREA` and `TOPIC`. A higher `tail` makes the slowest ones slower. */
function workload(suite: string, pattern: string, units: number, minutes: number, tail: number): Workload {
  const name = (_: unknown, index: number) =>
    pattern
      .replace("AREA", AREAS[index % AREAS.length] ?? "")
      .replace("TOPIC", TOPICS[(Math.floor(index / AREAS.length) + 5 * (index % AREAS.length)) % TOPICS.length] ?? "");
  return [suite, Array.from({ length: units }, name), minutes * 60, tail, units];
}

const first: Example = {
  id: "first",
  title: "First config",
  about: "Three checks and two test suites on GitHub's standard runner. Edit anything, and the plan follows.",
  config: `version: 1
target: 10m

setups:
  npm: { run: npm ci, estimate: 50s }

suites:
  format: { run: npm run format, setups: npm, estimate: 15s }
  lint: { run: npm run lint, setups: npm, estimate: 40s }
  types: { run: npx tsc, setups: npm, estimate: 75s }
  unit:
    use: vitest
    setups: npm
  e2e:
    use: playwright
    files: e2e/**/*.spec.ts
    setups: npm
`,
  workloads: () => [
    workload("unit", "src/AREA/TOPIC.test.ts", 320, 17, 8),
    workload("e2e", "e2e/AREA/TOPIC.spec.ts", 48, 34, 5),
  ],
};

const monorepoWorkloads = () => [
  workload("api", "api/tests/AREA/test_TOPIC.py", 460, 130, 7),
  workload("web", "web/src/AREA/TOPIC.test.tsx", 480, 46, 8),
  workload("e2e", "e2e/AREA/TOPIC.spec.ts", 60, 44, 5),
];

const monorepo: Example = {
  id: "monorepo",
  title: "Hybrid monorepo",
  about: "1,000 test files across GitHub's runners and three machines of your own. Try the profile “hosted”.",
  config: `version: 1
target: 10m
profile: hybrid
forecast: { runs-a-day: 80 }

runners:
  standard: ubuntu-latest
  large:
    runs-on: linux-8
    provider: github-larger
    cpus: 8
  ours:
    runs-on: [self-hosted, linux]
    cpus: 4
    speed: 1.3
    price: 0.002
    max-jobs: 3

profiles:
  hybrid: { runners: [standard, large, ours] }
  hosted: { runners: [standard, large] }

setups:
  node: { run: pnpm install, estimate: 45s }
  python: { run: uv sync, estimate: 30s }
  browser: { run: pnpm playwright install, estimate: 40s }

suites:
  lint: { run: pnpm lint, setups: node, estimate: 80s }
  types: { run: pnpm tsc, setups: node, estimate: 2m }
  mypy: { run: uv run mypy, setups: python, estimate: 70s }
  api:
    use: pytest
    run: uv run pytest -n auto
    files: api/tests/**/test_*.py
    setups: python
  web:
    use: vitest
    files: web/**/*.test.tsx
    setups: node
  e2e:
    use: playwright
    files: e2e/**/*.spec.ts
    setups: [node, browser]
`,
  workloads: monorepoWorkloads,
};

const spot: Example = {
  id: "spot",
  title: "Spot class",
  about: "Spot machines are cheap, but can be taken away. Work goes there only if two replays would still end in time.",
  config: `version: 1
target: 18m
forecast: { runs-a-day: 60 }

runners:
  steady: { runs-on: linux-4, cpus: 4, price: 0.012 }
  spot:
    runs-on: linux-4-spot
    cpus: 4
    price: 0.003
    billing: 1s
    wait: 25s
    spot: { retries: true, retry-delay: 30s }
    fallback: steady

setups:
  gems: { run: bundle install, estimate: 35s }
  database: { run: bin/rails db:prepare, estimate: 20s }

suites:
  rubocop: { run: bin/rubocop, setups: gems, estimate: 50s }
  specs:
    files: spec/models/**/*_spec.rb
    run: bin/parallel_rspec -n {workers} {units}
    setups: [gems, database]
    workers: cpus
  system:
    files: spec/system/**/*_spec.rb
    run: bin/rspec {units}
    setups: [gems, database]
`,
  workloads: () => [
    workload("specs", "spec/models/AREA/TOPIC_spec.rb", 420, 85, 7),
    workload("system", "spec/system/AREA/TOPIC_spec.rb", 54, 30, 5),
  ],
};

const pullRequest: Example = {
  id: "pull-request",
  title: "Small pull request",
  about: "The changed paths decide which suites run. Add api/app.py to them, or leave only the guide.",
  config: `version: 1
target: 10m
forecast: { runs-a-day: 80 }

changes:
  everything: pnpm-lock.yaml
  nothing: "**/*.md"

setups:
  node: { run: pnpm install, estimate: 45s }
  python: { run: uv sync, estimate: 30s }

suites:
  format: { run: pnpm format, setups: node, estimate: 10s }
  types:
    run: pnpm tsc
    setups: node
    estimate: 40s
    when: web/**
  api:
    use: pytest
    run: uv run pytest -n auto
    files: api/tests/**/test_*.py
    setups: python
    when: [api/**, "!e2e/**"]
  web:
    use: vitest
    files: web/**/*.test.tsx
    setups: node
    when: web/**
  e2e:
    use: playwright
    files: e2e/**/*.spec.ts
    setups: node
    at: main
`,
  controls: { paths: "web/src/cart/totals.tsx\ne2e/account/access.spec.ts\ndocs/guide.md" },
  workloads: monorepoWorkloads,
};

export const EXAMPLES: [Example, ...Example[]] = [first, monorepo, spot, pullRequest];
