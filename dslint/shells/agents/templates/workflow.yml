name: dslint

on:
  push:
    branches: [main, master]
  pull_request:

permissions:
  contents: read
  # To upload to code scanning. Where that is refused, the findings become annotations.
  security-events: write
  actions: read

jobs:
  dslint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # Install the project's packages here, with `npm ci --ignore-scripts` or the like, if the design system is one
      # of them. Without node_modules its tokens and props are not checked, and the summary says so.
      - uses: OWNER_OF_YOUR_COPY/dslint@main
        with:
          working-directory: "."
