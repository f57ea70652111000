notes:
  select:
    skills: [release-notes]
  checks:
    projection: true
    files:
      - path: .claude/skills/release-notes/SKILL.md
        contains: Bash(git log *)
        notContains: "{{"
      - path: .agents/skills/release-notes/references/tone.md
      - path: plugins
        absent: true
  activation:
    - prompt: Write the release notes for 1.2.0.
      expect:
        skill: release-notes
tagging:
  select:
    plugins: [tagging]
  checks:
    pluginManifests: true
    files:
      - path: plugins/tagging/codex/hooks/hooks.json
        contains: git describe
