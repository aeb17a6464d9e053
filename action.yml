name: dslint
description: Check and score UI code against your own design system.
branding:
  icon: check-square
  color: blue

inputs:
  paths:
    description: The files and folders to check, one a line.
    default: "."
  working-directory:
    description: The folder that the paths start from.
    default: "."
  since:
    description: Report and score only what is new since this commit or branch. The checkout needs its history.
    default: ""
  fail-on:
    description: The least weight that fails the job, which is minor, major or never.
    default: minor
  score:
    description: The folders to score, one a line. By default, the paths.
    default: ""
  min-score:
    description: Fail if a score is below this number, from 0 to 3.
    default: ""
  upload:
    description: Whether to upload to code scanning. With false, the findings become annotations.
    default: "true"
  category:
    description: The code scanning category. By default, dslint and the working directory.
    default: ""

outputs:
  findings:
    description: The number of findings.
    value: ${{ steps.check.outputs.findings }}
  score:
    description: The lowest score, or nothing if there is no UI to score.
    value: ${{ steps.check.outputs.score }}
  sarif-file:
    description: The path of the SARIF file.
    value: ${{ steps.check.outputs.sarif-file }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.15"
        update-environment: false

    # -I keeps the checked repository's files off Python's path.
    - id: install
      name: Install dslint
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        folder="$(mktemp -d "$RUNNER_TEMP/dslint.XXXXXX")"
        "$PYTHON" -I -m venv "$folder/venv"
        python="$folder/venv/bin/python"
        [ -e "$python" ] || python="$folder/venv/Scripts/python.exe"
        "$python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        { echo "folder=$folder"; echo "python=$python"; } >> "$GITHUB_OUTPUT"

    - id: check
      name: Check and score
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        DSLINT_RESULTS: ${{ steps.install.outputs.folder }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SCORE: ${{ inputs.score }}
        INPUT_MIN_SCORE: ${{ inputs.min-score }}
        INPUT_UPLOAD: ${{ inputs.upload }}
        INPUT_CATEGORY: ${{ inputs.category }}
      run: |
        "$PYTHON" -I -X utf8 -m dslint.shells.action

    - id: upload
      name: Upload to code scanning
      if: steps.check.outputs.upload == 'true'
      continue-on-error: true
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.check.outputs.sarif-file }}
        category: ${{ steps.check.outputs.category }}

    - id: annotate
      name: Annotate, where code scanning is not available
      if: steps.check.outputs.sarif-file != '' && steps.upload.outcome != 'success'
      shell: bash
      env:
        DSLINT_RESULTS: ${{ steps.install.outputs.folder }}
      run: cat "$DSLINT_RESULTS/annotations.txt"

    - id: verdict
      name: Pass or fail
      shell: bash
      env:
        CODE: ${{ steps.check.outputs.exit-code }}
      run: exit "$CODE"
