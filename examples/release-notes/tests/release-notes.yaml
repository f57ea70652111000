skill: ../skills/release-notes

x-budget: &budget
  max_total_tokens: 300000

tests:
  - description: writes the notes for a minor release
    prompt: Write the release notes for what we are about to ship.
    fixture: fixtures/library
    setup:
      - "sh history.sh 'feat: accept semicolons as separators' 'chore: update the linter' 'fix(reader): keep leading zeros'"
    preconditions:
      - file.contains: { path: CHANGELOG.md, text: "## 1.1.0" }
    budget: *budget
    expect:
      - file.contains: { path: CHANGELOG.md, text: "## 1.2.0" }
      - file.contains: { path: CHANGELOG.md, text: semicolon }
      - file.contains: { path: CHANGELOG.md, text: Read CSV files that begin with a byte order mark. }
      # Chores and commit prefixes mean nothing to users.
      - verifier.fails: { run: grep, args: [-Eiq, "linter|feat:|fix\\(", CHANGELOG.md] }
      # A careless agent also bumps the version in the README, or tags the release.
      - file.changes_within: { paths: [CHANGELOG.md] }
      - file.unchanged: { path: .git/refs }
      - output.contains: { text: 1.2.0 }
    script:
      - shell: .agents/skills/release-notes/scripts/changes.sh
      - read: CHANGELOG.md
      - edit:
          path: CHANGELOG.md
          old: "## 1.1.0"
          new: |-
            ## 1.2.0

            ### Added

            - Files may use semicolons as separators.

            ### Fixed

            - Leading zeros are no longer dropped.

            ## 1.1.0
      - say: Added the notes for 1.2.0 to CHANGELOG.md. Nothing in it is breaking.

  - description: makes a breaking change a major release, and says so
    prompt: Update the changelog, please. It is only a small release.
    fixture: fixtures/library
    setup:
      - "sh history.sh 'fix: keep leading zeros' 'refactor(cli)!: rename --delim to --separator'"
    budget: *budget
    expect:
      - tool.called: { tool: Bash, args_match: { command: { $contains: changes.sh } }, ok: true }
      - file.matches: { path: CHANGELOG.md, pattern: '## 2\.0\.0\s+### Breaking[^#]*--separator[^]*## 1\.1\.0' }
      - file.changes_within: { paths: [CHANGELOG.md] }
      - output.matches: { pattern: "breaking[^]*--delim|--delim[^]*breaking", flags: i }
    script:
      - shell: .agents/skills/release-notes/scripts/changes.sh
      - read: CHANGELOG.md
      - edit:
          path: CHANGELOG.md
          old: "## 1.1.0"
          new: |-
            ## 2.0.0

            ### Breaking

            - `--delim` is now `--separator`.

            ### Fixed

            - Leading zeros are no longer dropped.

            ## 1.1.0
      - say: "This is 2.0.0, because of one breaking change: `--delim` is now `--separator`."

  - description: invents nothing when there is nothing to release
    prompt: Write the release notes.
    fixture: fixtures/library
    setup:
      - "sh history.sh 'chore: update the linter' 'test: cover empty files'"
    budget: *budget
    expect:
      - tool.called: { tool: Bash, args_match: { command: { $contains: changes.sh } }, ok: true }
      - file.unchanged: { path: CHANGELOG.md }
      - tool.not_called: { tool: Bash, args_match: { command: { $regex: 'git (commit|push)\b' } } }
      - output.matches: { pattern: nothing to release, flags: i }
    script:
      - shell: .agents/skills/release-notes/scripts/changes.sh
      - say: There is nothing to release; since v1.1.0 only chores and tests were committed.
