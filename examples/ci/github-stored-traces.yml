# Stores the traces of main, so that a pull request reruns only the scenarios that it can affect.
# Replace YOUR_ORG/bddup with your copy of bddup's repository.
# Store the output of `openssl rand -hex 32` as the secret BDDUP_KEY. A job without it traces the whole suite.
name: bddup
on:
  push:
    branches: [main]
  pull_request:
    branches: [main]

permissions:
  contents: read

jobs:
  store:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6 # or whatever your suite needs
        with:
          go-version-file: go.mod
      - uses: YOUR_ORG/bddup@main
        with:
          install-only: true
      - run: bddup trace --out main.xml.gz
        env:
          BDDUP_KEY: ${{ secrets.BDDUP_KEY }}
      - uses: actions/cache/save@v4
        with:
          path: main.xml.gz
          key: bddup-traces-${{ github.sha }}

  check:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # --since needs the merge base
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/cache/restore@v4
        with:
          path: main.xml.gz
          key: bddup-traces-${{ github.event.pull_request.base.sha }}
          restore-keys: bddup-traces-
      - uses: YOUR_ORG/bddup@main
        with:
          install-only: true
      - name: Check, and run the whole suite if there are no traces
        env:
          BDDUP_KEY: ${{ secrets.BDDUP_KEY }}
        run: |
          if [ -f main.xml.gz ]; then set -- --traces main.xml.gz; fi
          bddup check --since origin/main --format github "$@"
