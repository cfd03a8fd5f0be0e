name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    container:
      image: rust:1-bookworm
      # The tests of a full disk mount a small one.
      options: --cap-add SYS_ADMIN --security-opt apparmor=unconfined
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  # The test suite assumes Linux's sandbox, so this job checks the product from outside.
  macos:
    runs-on: macos-15
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update && rustup default stable && rustup component add clippy
      - run: cargo clippy --workspace -- -D warnings
      - run: bash .ci/wheel
      - run: cargo run --release -- verify

  windows:
    runs-on: windows-2025
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update && rustup default stable && rustup component add clippy
      - run: cargo clippy --workspace --all-targets -- -D warnings
      # The runner lacks some toolchains, whose tests say that they are skipped.
      - run: env -u CI cargo test --no-fail-fast
      - run: bash .ci/wheel
      - run: cargo run --release -- verify
