name: Determinism

on: [push, pull_request]

permissions:
  contents: read

jobs:
  determinism:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          # With the history, verify can name the system and the field that changed.
          fetch-depth: 0
      - uses: oven-sh/setup-bun@v2
      - run: bun install --frozen-lockfile
      - run: bun run check:determinism
      - name: Put the fixtures in the job summary
        if: ${{ !cancelled() }}
        run: bun run ticktape verify --format markdown >> "$GITHUB_STEP_SUMMARY"
