name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  quick:
    name: Checks and quick tests
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: make test

  slow:
    name: Browsers, PostgreSQL and installs
    runs-on: ubuntu-latest
    timeout-minutes: 90
    # Ubuntu has Chromium and Firefox only as snaps.
    container:
      image: debian:bookworm
      options: --init --shm-size=2g
      volumes:
        - /usr/local/share/gecko_driver:/runner-gecko:ro
    steps:
      # Without git, the checkout would be no repository to install from.
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          # The update tests build the released phone app.
          fetch-depth: 0
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - name: Take the runner's geckodriver, which Debian lacks
        run: install /runner-gecko/geckodriver /usr/local/bin/
      - name: Run the slow tests
        run: |
          git config --global --add safe.directory '*'
          # Firefox will not run as root in another user's home.
          chown root "$HOME"
          .ci/run test-slow
