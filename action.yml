name: skillproof
description: Tests agent skills, annotates the cases that fail, and uploads the run with its reports.

inputs:
  command:
    description: "`run`, or `merge` to join shards."
    default: run
  paths:
    description: One a line. For `run`, the tests or folders to search; for `merge`, the shards' folders.
    default: .
  agent:
    description: NAME[:MODEL]. Leave it out where skillproof.yaml names one. Install its CLI in an earlier step.
    default: ""
  args:
    description: More flags. Quotes group words; nothing is expanded.
    default: ""
  working-directory:
    description: Where skillproof is started.
    default: .
  artifact:
    description: The name of the uploaded run, which no other step of the workflow may use. Empty for no upload.
    default: skillproof

outputs:
  dir:
    description: The run folder. It also holds report.html, report.md and junit.xml.
    value: ${{ steps.skillproof.outputs.dir }}

runs:
  using: composite
  steps:
    # The launcher builds skillproof on first use, with this JDK and the runner's Maven.
    - uses: actions/setup-java@v4
      with:
        distribution: temurin
        java-version: "25"

    - id: skillproof
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # As variables, the inputs are never read as shell code.
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_AGENT: ${{ inputs.agent }}
        INPUT_ARGS: ${{ inputs.args }}
      run: |
        scratch=$(mktemp -d "$RUNNER_TEMP/skillproof.XXXXXX")
        dir=$scratch/run
        echo "dir=$dir" >> "$GITHUB_OUTPUT"
        words=("$INPUT_COMMAND" --out "$dir" -o "$dir/report.html" -o "$dir/report.md" -o "$dir/junit.xml")
        if [ -n "$INPUT_AGENT" ]; then
          words+=(--agent "$INPUT_AGENT")
        fi
        printf '%s\n' "$INPUT_ARGS" | xargs -r printf '%s\0' > "$scratch/args"
        while IFS= read -r -d '' word; do
          words+=("$word")
        done < "$scratch/args"
        words+=(--)
        while read -r path; do
          if [ -n "$path" ]; then
            words+=("$path")
          fi
        done <<< "$INPUT_PATHS"
        exec "$GITHUB_ACTION_PATH/skillproof" "${words[@]}"

    - if: always() && inputs.artifact != '' && steps.skillproof.outputs.dir != ''
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.skillproof.outputs.dir }}
        include-hidden-files: true
        overwrite: true
