# Stops a pull request that adds a duplicate scenario. Copy it to .github/workflows/,
# and replace YOUR_ORG/bddup with your copy of bddup's repository.
name: bddup
on: pull_request

permissions:
  contents: read
  actions: read # upload-sarif needs it in a private repository
  security-events: write # for the SARIF report

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # since needs the merge base
      - uses: actions/setup-go@v6 # or whatever your suite needs
        with:
          go-version-file: go.mod
      - id: bddup
        uses: YOUR_ORG/bddup@main
        with:
          since: origin/${{ github.base_ref }}
          sarif: bddup.sarif
          html: bddup.html
      - if: ${{ !cancelled() && steps.bddup.outputs.gating != '' }}
        uses: actions/upload-artifact@v4
        with:
          name: bddup
          path: bddup.html
      - if: ${{ !cancelled() && steps.bddup.outputs.gating != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: bddup.sarif
