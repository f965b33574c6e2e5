name: Determinism

on: [push, pull_request]

permissions:
  contents: read

jobs:
  determinism:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          # With the history, verify can name the system and the field that changed.
          fetch-depth: 0
      - uses: oven-sh/setup-bun@v2
        with:
          # The version that ran init. Raise it in a commit of its own, so that the fixtures judge the upgrade.
          bun-version: BUN_VERSION
      - run: bun install --frozen-lockfile
      - run: bun run check:determinism
      - name: Put the fixtures in the job summary
        if: ${{ !cancelled() }}
        run: bun run ticktape verify --format markdown >> "$GITHUB_STEP_SUMMARY"
