# Traces a long suite in four jobs, and compares the parts in a fifth.
# Replace YOUR_ORG/bddup with your copy of bddup's repository.
# Store the output of `openssl rand -hex 32` as the secret BDDUP_KEY: the shards need one key.
name: bddup
on: pull_request

permissions:
  contents: read

jobs:
  trace:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6 # or whatever your suite needs
        with:
          go-version-file: go.mod
      - uses: YOUR_ORG/bddup@main
        with:
          install-only: true
      - run: bddup trace --shard "$SHARD/$SHARDS" --out "part-$SHARD.xml.gz"
        env:
          BDDUP_KEY: ${{ secrets.BDDUP_KEY }}
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
      - uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.shard }}
          path: part-${{ matrix.shard }}.xml.gz

  check:
    needs: trace
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/download-artifact@v5
        with:
          pattern: part-*
          merge-multiple: true
      - uses: YOUR_ORG/bddup@main
        with:
          traces: part-*.xml.gz
