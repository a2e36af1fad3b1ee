name: CI
on:
  pull_request:
  merge_group:
  push: { branches: [main] }
permissions: { contents: read }
concurrency:
  group: ci-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true
jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: mamba-org/setup-micromamba@v2
        with: { init-shell: none }
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/ci-planner
            ~/.cargo/registry
            target
          key: tools-${{ hashFiles('environment.yml', 'Cargo.lock', 'tests/runners/*') }}
      - name: Let act run in a network namespace of its own
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: scripts/test
