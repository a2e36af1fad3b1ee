# An invented project. Its units and timings are generated, and `echo` stands in for its tools.
version: 1
target: 8m

runners:
  standard: ubuntu-latest
  large: { runs-on: linux-8-cores, provider: github-larger, cpus: 8, wait: 15s }
  fast: { runs-on: blacksmith-4vcpu-ubuntu-2404, speed: 1.5, max-jobs: 2 }

setups:
  node: { run: echo npm ci, estimate: 25s }
  python: { run: echo uv sync, estimate: 20s }
  browser: { run: echo playwright install, estimate: 35s }

suites:
  lint: { run: echo eslint, setups: node, estimate: 70s }
  types: { run: echo tsc, setups: node, estimate: 2m }
  api:
    list: cat api.txt
    run: echo pytest -n {workers} {units}
    timings: api.durations.json
    setups: python
    workers: cpus
  web:
    list: cat web.txt
    run: echo vitest run {units}
    timings: web.durations.json
    setups: node
    workers: cpus
  e2e:
    list: cat e2e.txt
    run: echo playwright test {units}
    timings: e2e.durations.json
    setups: [node, browser]
