name: Pages
on:
  push:
    branches: [main]
    paths: [README.md, schema.json, "docs/**", "pkg/**", "scripts/site/**", .github/workflows/pages.yml]
  workflow_dispatch:
permissions: {}
concurrency: pages
jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions: { contents: read }
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v6
        with: { node-version: 24 }
      - run: scripts/site/build target/site
      - uses: actions/upload-pages-artifact@v4
        with: { path: target/site }
  deploy:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions: { pages: write, id-token: write }
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
