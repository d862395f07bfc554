name: CI

on:
  push:
  pull_request:
  schedule:
    - cron: "17 4 1 * *"

permissions:
  contents: read

jobs:
  all-checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0  # the tests of `update` read the released notebooks from git
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ github.event_name == 'schedule' && '3.x' || '3.11' }}
      - run: bash .ci/run
        env:
          NEWEST: ${{ github.event_name == 'schedule' && '1' || '' }}
      - uses: actions/upload-pages-artifact@v3
        if: github.event_name == 'push' && vars.PUBLISH_BOOK == 'true'
        with:
          path: build/book

  # Publishes the very site that the tests have passed. docs/book.md says how to switch it on.
  publish-book:
    needs: all-checks
    if: >-
      github.event_name == 'push' && vars.PUBLISH_BOOK == 'true' &&
      github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0  # the tests of `update` read the released notebooks from git
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python run.py test
