# Runs the whole suite at night and chooses a least set; each push runs only that set.
# Replace YOUR_ORG/bddup with your copy of bddup's repository, and go test with your own command.
name: scenarios
on:
  push:
  schedule:
    - cron: '17 2 * * *'

permissions:
  contents: read

jobs:
  night:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6 # or whatever your suite needs
        with:
          go-version-file: go.mod
      - run: go test ./...
      - uses: YOUR_ORG/bddup@main
        with:
          install-only: true
      - uses: actions/cache@v4 # so that only what has changed is tried again
        with:
          path: .kills
          key: kills-${{ github.run_id }}
          restore-keys: kills-
      # This machine is thrown away and holds no secret, so mutants need no sandbox.
      - run: bddup minimize --unconfined --budget 2h --results .kills --write-set least --output html:least.html
      - uses: actions/cache/save@v4
        with:
          path: least
          key: least-${{ hashFiles('**/*.feature') }}-${{ github.run_id }}
      - uses: actions/upload-artifact@v4
        with:
          name: least-set
          path: least.html

  push:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/cache/restore@v4 # finds no set once a feature file has changed
        with:
          path: least
          key: least-${{ hashFiles('**/*.feature') }}-${{ github.run_id }}
          restore-keys: least-${{ hashFiles('**/*.feature') }}-
      - run: if [ -f least/run.sh ]; then sh least/run.sh; else go test ./...; fi
