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
  variables:
    JUDGE_CACHE_DIR: $CI_PROJECT_DIR/.judge/cache
  cache: # builds and generated tests
    key: judge-$CI_NODE_INDEX
    paths: [.judge/cache]
  script:
    - BASE=${CI_MERGE_REQUEST_DIFF_BASE_SHA:-$CI_COMMIT_BEFORE_SHA}
    # The first push to a branch, and a forced one, have no earlier commit in the clone.
    - git cat-file -e "$BASE^{commit}" || BASE=
    - >
      .judge/bin/judge ci --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL"
      ${BASE:+--baseline "$BASE"}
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
