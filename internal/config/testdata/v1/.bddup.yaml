version: 1
mode: semantic
command: go test -tags 'bdd slow' ./tests/bdd
api: ./shop/...
glue: [./internal/testkit/..., steps/*.go]
fail-on:
  - identical
  - reordered
baseline: ci/baseline.json
since: origin/main
timeout: 10m
isolate: true
strict: false
