package dev.skillproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.testing.Project;
import dev.skillproof.testing.Spawned;
import dev.skillproof.testing.StoredRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShowCommandTest {
  private static final String PACK =
      """
      skill: skills/notes
      tests:
        - description: bumps the version
          prompt: Release it.
          setup: ["printf 'name\\\\n1.1.0\\\\n' > VERSION"]
          script:
            - shell: echo looking; exit 3
            - edit: {path: VERSION, old: 1.1.0, new: 1.3.0}
            - say: Bumped it.
          expect: [{file.contains: {path: VERSION, text: 1.2.0}}]
        - description: waits
          prompt: Wait.
          script: [{shell: "sleep 600"}]
          expect: [{output.contains: {text: done}}]
      """;

  private Project project;

  @BeforeEach
  void newProject(@TempDir Path folder) {
    project = new Project(folder).skill("notes").write("tests.yaml", PACK);
  }

  @Test
  void printsTheLatestRunAsRunDid() {
    var ran =
        project.run("run", "tests.yaml", "--agent", "script", "--filter", "bumps").assertExit(1);
    assertThat(ran.out())
        .containsSubsequence(
            "✗ bumps the version",
            "wanted",
            "1.2.0",
            "seen",
            "1.3.0",
            "tests.yaml:3",
            "evidence  .skillproof/runs/",
            "1 scripted trial",
            "Failed: 1 failed");
    assertThat(project.run("show").assertExit(0).out()).isEqualTo(ran.out());
  }

  @Test
  void printsATrialOfAMovedRunInOrder() throws IOException {
    var id =
        project
            .run(
                "run",
                "tests.yaml",
                "--agent",
                "script",
                "--filter",
                "bumps",
                "--out",
                "first",
                "--json")
            .trial(0)
            .get("id")
            .asString();
    Files.move(project.path("first"), project.path("moved here"));
    assertThat(project.run("show", "moved here", "--trial", id.substring(0, 4)).assertExit(0).out())
        .containsSubsequence(
            "Release it.",
            "Bash  echo looking",
            "failed",
            "looking",
            "Edit  VERSION",
            "Bumped it.",
            "-1.1.0",
            "+1.3.0",
            "✗ file.contains",
            "moved here/trials/" + id);
    assertThat(
            project
                .run("show", "moved here", "--trial", id, "--json")
                .json()
                .at("/evidence/output")
                .asString())
        .isEqualTo("Bumped it.");
    assertThat(project.run("show", "moved here", "--json").json().get("dir").asString())
        .endsWith("moved here");
    assertThat(project.run("show", "moved here", "--trial", "nothing").assertExit(2).err())
        .contains(id + " (bumps the version)");
  }

  @Test
  void aKilledRunKeepsItsFinishedTrialsAndIsNotGreen() {
    try (var running = project.spawn("run", "tests.yaml", "--agent", "script", "--out", "run")) {
      Spawned.until(
          "one trial has finished",
          () -> project.run("show", "run").out().contains("Running: 1 failed"));
      running.signal("KILL").await();
    }
    assertThat(project.run("show", "run").assertExit(0).out())
        .contains("1 of 2 planned trials did not finish", "Interrupted: 1 failed");
    project.run("show", "run", "-o", "junit.xml").assertExit(0);
    assertThat(project.read("junit.xml")).contains("the run is cancelled, with 1 of 2 trials");
  }

  @Test
  void whatAnAgentPrintsOrWritesStaysTextAndIsCutUnlessAskedFor() {
    project.write(
        "tests.yaml",
        """
        skill: skills/notes
        tests:
          - prompt: Go.
            script:
              - shell: printf '\\033[2J\\n::error::printed\\n'; seq 1000 1100
              - write: {path: "::error::name", text: "\\e[31m\\n::error::written\\n"}
              - say: "ok\\n::error::said"
            expect: [{output.contains: {text: ok}}]
        """);
    var id =
        project
            .run("run", "tests.yaml", "--agent", "script", "--json")
            .assertExit(0)
            .trial(0)
            .get("id")
            .asString();
    assertThat(project.run("show", "--trial", id).out())
        .contains("\\x1b[2J", "+\\x1b[31m", "::error::said", "--full shows the rest")
        .doesNotContain("\033", "│ 1100")
        .doesNotContainPattern("(?m)^\\s*::");
    assertThat(project.run("show", "--trial", id, "--full").out())
        .contains("│ 1100")
        .doesNotContain("--full shows");
  }

  @Test
  void aMissingOrDamagedRunIsNamed() {
    assertThat(project.run("show").assertExit(2).err()).contains("there is no run");
    new StoredRun()
        .skill("a", "p")
        .each(trial -> trial.remove("outcome"))
        .writeTo(project, "edited");
    assertThat(project.run("show", "edited").assertExit(2).err())
        .contains("edited/report.json:1:", "damaged", "a trial lacks a field");
  }
}
