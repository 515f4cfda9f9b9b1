name: bddup
description: Find the Gherkin scenarios that can be deleted, and stop new duplicates.
branding:
  icon: copy
  color: green

# An empty input leaves the choice to .bddup.yaml. Paths start at the workspace.
inputs:
  directory:
    description: The project's folder.
    default: .
  mode:
    description: semantic, paper or static.
  since:
    description: Gate only on the pairs made since the merge base with this revision. Check out with fetch-depth 0.
  fail-on:
    description: The kinds that gate, with commas between them, or none.
  traces:
    description: Stored traces to compare, as files or patterns such as part-*.xml.gz.
  args:
    description: More arguments for bddup check. Quotes group words; no shell reads them.
  test-command:
    description: The command that runs the suite. Quotes group words; no shell reads them.
  sarif:
    description: Where to write a SARIF report.
  html:
    description: Where to write an HTML report.
  annotations:
    description: Whether to annotate the redundant scenarios.
    default: "true"
  summary:
    description: Whether to add the report to the job's summary.
    default: "true"
  install-only:
    description: Whether to stop once bddup is on the PATH.
    default: "false"

outputs:
  status:
    description: 0 if nothing gates, 1 if a finding gates, 2 if there is no verdict.
    value: ${{ steps.bddup.outputs.status }}
  gating:
    description: The number of findings that gate. Empty if there is no verdict.
    value: ${{ steps.bddup.outputs.gating }}
  json:
    description: The path of the JSON report. Empty if there is no verdict.
    value: ${{ steps.bddup.outputs.json }}

runs:
  using: composite
  steps:
    - id: bddup
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action"
      env:
        INPUT_DIRECTORY: ${{ inputs.directory }}
        INPUT_MODE: ${{ inputs.mode }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_TRACES: ${{ inputs.traces }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_TEST_COMMAND: ${{ inputs.test-command }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_HTML: ${{ inputs.html }}
        INPUT_ANNOTATIONS: ${{ inputs.annotations }}
        INPUT_SUMMARY: ${{ inputs.summary }}
        INPUT_INSTALL_ONLY: ${{ inputs.install-only }}
