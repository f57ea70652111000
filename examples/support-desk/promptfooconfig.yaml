# For `promptfoo eval`, which needs `skillproof` on PATH.
description: refunds

prompts:
  - "{{prompt}}"

providers:
  # The embedded agent. For a real one: `preset: claude-code`, with or without `scripted: true`.
  - id: file://skillproof-bridge.mjs
    label: script
    config:
      preset: script

tests:
  - path: file://skillproof-bridge.mjs:tests
    config:
      path: tests/refunds.yaml
