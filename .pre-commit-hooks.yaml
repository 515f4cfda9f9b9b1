# Neither hook takes file names: a changed scenario is compared with all the others.
- id: bddup
  name: bddup (equal steps)
  description: Finds Gherkin scenarios with the same steps. Runs nothing.
  entry: bddup check --mode static
  language: golang
  files: (?i)(\.feature(\.md)?|(^|/)\.bddup[^/]*)$
  pass_filenames: false

- id: bddup-full
  name: bddup (traced suite)
  description: Runs the suite and finds the Gherkin scenarios that others cover.
  entry: bddup check
  language: golang
  # A change to any code can make two scenarios alike.
  always_run: true
  pass_filenames: false
