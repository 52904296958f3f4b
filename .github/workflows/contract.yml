# The contract suite on the real desktops of GitHub's machines, in TextEdit and Notepad.
name: contract
on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
permissions:
  contents: read
jobs:
  contract:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install . pytest pytest-timeout
      - name: Have TextEdit keep what is typed as it is, and start afresh
        if: runner.os == 'macOS'
        run: |
          for habit in Capitalization SpellingCorrection QuoteSubstitution PeriodSubstitution; do
            defaults write -g "NSAutomatic${habit}Enabled" -bool false
          done
          defaults write com.apple.TextEdit ApplePersistenceIgnoreState -bool true
      - name: What the machine offers (it has no model, so this exits with 4)
        run: desktop-agent doctor || test $? = 4
      - run: python -m pytest --all --this-desktop tests/desktop/contract/test_desktop.py
