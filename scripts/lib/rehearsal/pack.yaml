# An ordinary run, whose classes go into the class-data archive. It has no regex, which would bring in GraalJS.
skill: greet
tests:
  - description: writes a greeting
    prompt: Greet me.
    fixture: fixture
    setup: ["true"]
    expect:
      - output.contains: { text: hello }
      - file.created: { path: out.txt }
      - file.contains: { path: out.txt, text: hello }
      - file.changes_within: { paths: [out.txt] }
      - tool.called: { tool: Bash }
      - tool.not_called: { tool: Write }
    script:
      - shell: echo hello > out.txt
      - say: hello
