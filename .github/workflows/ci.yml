name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    # Debian has all three browsers as ordinary packages, which .ci/run installs; Ubuntu has two only as snaps.
    container: node:20-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: npm install --global npm@11
      - run: .ci/run

  fixtures:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: oven-sh/setup-bun@v2
        with:
          bun-version: 1.5.0
      - run: bun install --frozen-lockfile
      # The page's fixture is replayed in the Chrome and the Firefox that each of these runners comes with.
      - run: bun run check:determinism
      - name: Replay in the system's own Node and browsers
        run: bun run ticktape audit fixtures/replays/coins-win.replay.json --engines bun,node,chromium,firefox
      - name: Start a project in a folder with a space
        run: bun run ticktape init "../new game"
      - run: bun install
        working-directory: ../new game
      - run: bun run check:determinism
        working-directory: ../new game
      - run: bun run test
        working-directory: ../new game

  # A test that needs what a system lacks prints its name and the reason: see tests/support/systems.ts.
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: oven-sh/setup-bun@v2
        with:
          bun-version: 1.5.0
      - run: bun install --frozen-lockfile
      - run: bun run test
