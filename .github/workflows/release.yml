name: Release
on:
  push: { tags: ["v[0-9]+.[0-9]+.[0-9]+"] }
permissions: {}
concurrency: release
jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions: { contents: write, actions: read }
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
        with: { fetch-depth: 0 }
      - id: names
        name: Check the version and the Action's address
        run: |
          version=v$(node -p 'require("./package.json").version')
          if [[ $version != "$GITHUB_REF_NAME" ]]; then
            echo "::error::package.json says $version, but the tag is $GITHUB_REF_NAME." && exit 1
          fi
          if ! grep -qF "$GITHUB_REPOSITORY@${version%%.*}" pkg/ci_planner_bg.wasm; then
            echo "::error::init does not write $GITHUB_REPOSITORY@${version%%.*}. See docs/publishing.md." && exit 1
          fi
      # CI also proves that the committed wasm and bundles are what the source builds.
      - name: Check that CI passed on this commit
        run: |
          passed=$(gh run list --workflow ci.yml --event push --commit "$(git rev-parse HEAD)" --status success --json databaseId --jq length)
          if [[ $passed == 0 ]]; then
            echo "::error::CI has not passed on this commit. Re-run this job when it has." && exit 1
          fi
      - name: Publish the release with its package
        run: |
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes "$(npm pack --silent)"
      - id: move
        name: Move the major tag to its newest release
        run: |
          major=${GITHUB_REF_NAME%%.*}
          newest=$(git tag --list "$major.*" | grep -v -- - | sort --version-sort | tail -n 1)
          if [[ $newest == "$GITHUB_REF_NAME" ]]; then git push --force origin "HEAD:refs/tags/$major"; fi
  npm:
    needs: release
    if: vars.PUBLISH_TO_NPM == 'true'
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions: { contents: read, id-token: write }
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      - run: npm publish --access public
