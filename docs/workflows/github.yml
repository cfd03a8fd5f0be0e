# Copy this to .github/workflows/judge.yml, and set JUDGE_REPOSITORY.
name: judge

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # The git URL of judge's source.
  JUDGE_REPOSITORY: https://github.com/OWNER/judge

jobs:
  install:
    runs-on: ubuntu-latest
    steps:
      - run: cargo install --locked --git "$JUDGE_REPOSITORY" --root tool judge
      - uses: actions/upload-artifact@v4
        with:
          name: judge
          path: tool/bin/judge

  check:
    needs: install
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # --baseline needs the history
      - uses: actions/download-artifact@v4
        with:
          name: judge
          path: ${{ runner.temp }}
      - name: Keep builds and generated tests
        uses: actions/cache@v4
        with:
          path: ${{ runner.temp }}/judge-cache
          key: judge-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: judge-${{ matrix.shard }}-
      - name: Check one shard
        # The report job gives the verdict and the annotations, so that each appears once.
        continue-on-error: true
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
          JUDGE_CACHE_DIR: ${{ runner.temp }}/judge-cache
        run: |
          # The first push to a branch, and a forced one, have no earlier commit in the clone.
          git cat-file -e "$BASE^{commit}" || BASE=
          chmod +x "$RUNNER_TEMP/judge"
          env -u GITHUB_ACTIONS "$RUNNER_TEMP/judge" ci --shard "$SHARD/$SHARDS" \
            ${BASE:+--baseline "$BASE"} --json > "$RUNNER_TEMP/shard-$SHARD.json"
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/shard-${{ matrix.shard }}.json

  report:
    needs: check
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Merge the shards
        run: |
          chmod +x judge
          ./judge report shard-*.json --junit junit.xml --html report.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: |
            junit.xml
            report.html
