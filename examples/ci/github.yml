name: Manifests
on: pull_request
permissions:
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
      - uses: github/codeql-action/upload-sarif@v3
        if: ${{ !cancelled() }}
        with:
          sarif_file: crosscheck.sarif
