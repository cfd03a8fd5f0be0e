# Copy this to .gitlab-ci.yml, and set JUDGE_REPOSITORY.
stages: [install, check, report]

workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

default:
  image: rust:latest # also has gcc, g++, python3 and git

variables:
  # The git URL of judge's source.
  JUDGE_REPOSITORY: https://github.com/OWNER/judge
  GIT_DEPTH: "0" # --baseline needs the history

install:
  stage: install
  script:
    - cargo install --locked --git "$JUDGE_REPOSITORY" --root .judge judge
  artifacts:
    paths: [.judge/bin/judge]

check:
  stage: check
  parallel: 4
  allow_failure: true # the report job gives the verdict
  script:
    - >
      .judge/bin/judge ci --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL"
      ${CI_MERGE_REQUEST_DIFF_BASE_SHA:+--baseline "$CI_MERGE_REQUEST_DIFF_BASE_SHA"}
      --json > "shard-$CI_NODE_INDEX.json"
  artifacts:
    when: always
    paths: [shard-*.json]

report:
  stage: report
  script:
    - .judge/bin/judge report shard-*.json --junit junit.xml --html report.html
  artifacts:
    when: always
    paths: [report.html]
    reports:
      junit: junit.xml
