package dev.skillproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WindowsScriptsTest {
  @Test
  void aScriptThatCannotStartAsSavedIsNamedAndNeverCountsAsFailing(@TempDir Path base) {
    var run =
        new Project(base)
            .skill("demo")
            .executable("skills/demo/scripts/helper.sh", "#!/bin/sh\r\necho\r\n")
            .executable("fixture/marked", "\uFEFF#!/usr/bin/env node\nprocess.exit(0)\n")
            .write("fixture/plain.sh", "if true; then\r\nexit 0\r\nfi\r\n")
            .write("skills/demo/SKILL.md", "\uFEFF---\nname: demo\ndescription: A demo.\n---\n")
            .executable("fixture/crlf", "#!/usr/bin/env sh\r\nexit 0\r\n")
            .write(
                "pack.yaml",
                """
                skill: skills/demo
                tests:
                  - { prompt: a, fixture: fixture, expect: [verifier.fails: { run: ./marked }] }
                  - { prompt: b, fixture: fixture, expect: [verifier.fails: { run: ./crlf }] }
                  - { prompt: c, fixture: fixture, expect: [verifier.fails: { run: sh, args: [plain.sh] }] }
                """)
            .run("run", "pack.yaml", "--agent", "nop", "--json");

    assertThat(run.outcomes()).containsOnly("failed/assertion");
    assertThat(run.trial(0).get("message").asString()).contains("byte order mark");
    assertThat(run.trial(1).get("message").asString()).contains("not CRLF");
    assertThat(run.trial(0).get("notes").toString())
        .contains("scripts/helper.sh", "not CRLF", "Codex drops a skill");
    assertThat(run.trial(2).get("message").asString()).contains("CRLF");
  }
}
