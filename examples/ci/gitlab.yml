# Stops a merge request that adds a duplicate scenario. Add it to .gitlab-ci.yml,
# and set the CI/CD variable BDDUP_REPOSITORY to the git URL of your copy of bddup.
bddup:
  image: golang:1.26 # it must also have what your suite needs
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    # GitLab shows a merge request's code quality only against a report of its target branch.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH || $CI_COMMIT_REF_PROTECTED == "true"
  variables:
    GIT_DEPTH: "0" # --since needs the merge base
  before_script:
    - tools=$(mktemp -d)
    - git clone --depth 1 "$BDDUP_REPOSITORY" "$tools/source"
    - GOBIN="$tools/bin" go -C "$tools/source" install ./cmd/bddup
    - export PATH="$tools/bin:$PATH"
  script:
    # A merged-results pipeline holds the target's newest commit, and only there is its SHA set.
    # On the target branch itself nothing is new since HEAD, so the job only reports.
    - base="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-${CI_MERGE_REQUEST_DIFF_BASE_SHA:-HEAD}}"
    - >-
      bddup check --since "$base"
      --output gitlab:bddup-quality.json --output junit:bddup-junit.xml --output html:bddup.html
  artifacts:
    when: always
    expose_as: bddup report
    paths: [bddup.html]
    reports:
      codequality: bddup-quality.json
      junit: bddup-junit.xml
