package dev.skillproof;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.testing.Project;
import dev.skillproof.testing.Repo;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExamplesTest {
  private Project project;

  @BeforeEach
  void aProject(@TempDir Path base) {
    project = new Project(base);
  }

  @ParameterizedTest
  @ValueSource(strings = {"script", "claude-code", "codex", "pi"})
  void bothExamplesPass(String agent) {
    project
        .withTools("claude", "codex", "pi")
        .copy(Repo.ROOT.resolve("examples/release-notes"), "notes")
        .copy(Repo.ROOT.resolve("examples/support-desk"), "desk");
    var result =
        project.run("run", "notes", "desk", "--agent", agent, "--scripted", "--json").assertExit(0);
    assertThat(result.outcomes()).hasSize(6).containsOnly("passed");
    assertThat(result.json().get("trials").findValuesAsString("scripted")).containsOnly("true");
  }

  @Test
  void noCasePassesWhenTheAgentDoesNothing() {
    project
        .withTools()
        .copy(Repo.ROOT.resolve("examples/release-notes"), "notes")
        .copy(Repo.ROOT.resolve("examples/support-desk"), "desk");
    assertThat(
            project
                .run("run", "notes", "desk", "--agent", "nop", "--json")
                .assertExit(1)
                .outcomes())
        .hasSize(6)
        .containsOnly("failed/assertion");
  }
}
