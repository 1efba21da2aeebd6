# Marks each push. The job passes once the work has full marks.
name: check
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: sh .devcontainer/setup.sh
      - run: make check FORMAT=github
