name: Manifests
on:
  pull_request:
  # Pull requests can use the caches of the default branch, but not each other's.
  push:
    branches: [main]
permissions:
  actions: read
  contents: read
  security-events: write
jobs:
  crosscheck:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - uses: crosscheck/crosscheck@main
        with:
          sarif: crosscheck.sarif
          fetch: true
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() }}
        with:
          sarif_file: crosscheck.sarif
