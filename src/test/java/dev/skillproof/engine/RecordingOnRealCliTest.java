package dev.skillproof.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.testing.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordingOnRealCliTest {
  private static final String CASE =
      """
      skill: skills/greet
      tests:
        - prompt: Greet Ada
          mode: routing
          fixture: fixture
          expect:
            - skill.loaded: { skills: [greet] }
            - tool.called: { tool: Edit }
            - tool.count: { max: 5 }
            - verifier.succeeds: { run: sh, args: [-c, 'test "$(cat a.txt b.txt | xargs)" = "two keep more new more"'] }
      """;

  private static final String SCRIPT =
      """
          script:
            - load_skill: greet
            - read: a.txt
            - edit: { path: a.txt, old: one, new: two }
            - write: { path: b.txt, text: "new\\n" }
            - shell: echo more | tee -a a.txt >> b.txt
      """;

  @ParameterizedTest
  @CsvSource({"claude-code, claude", "codex, codex", "pi, pi"})
  void aReplayMakesTheSameCallsAndLeavesTheSameFiles(
      String agent, String program, @TempDir Path base) {
    var project =
        new Project(base)
            .withTools(program)
            .skill("greet")
            .write("fixture/a.txt", "one\nkeep\n")
            .write("greet.yaml", CASE + SCRIPT);
    project.run("run", "--agent", agent, "--scripted", "--record").assertExit(0);
    assertThat(project.write("greet.yaml", CASE).read("greet.recording.yaml"))
        .contains("load_skill: greet")
        .doesNotContain("SKILL.md");
    project.run("run", "--agent", "script").assertExit(0);
  }
}
