skillset:
  name: release-tools
  description: Skills for cutting a release.
  license: MIT
compile:
  targets: [claude, codex]
