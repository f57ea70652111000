package dev.skillproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.testing.Project;
import dev.skillproof.testing.StoredRun;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareCommandTest {
  private Project project;

  @BeforeEach
  void newProject(@TempDir Path folder) {
    project = new Project(folder);
  }

  private static StoredRun six(String outcomes, String agent) {
    var run = new StoredRun();
    IntStream.range(0, 6)
        .forEach(
            i -> run.skill("case " + i, outcomes).each(trial -> trial.put("agentLabel", agent)));
    return run;
  }

  @Test
  void worseExitsOneAndListsTheCasesThatChanged() {
    six("pp", "codex").skill("steady", "p").skill("dropped", "p").writeTo(project, "old");
    six("pf", "codex").skill("steady", "p").skill("added", "p").writeTo(project, "new");
    assertThat(project.run("compare", "old", "new").assertExit(1).out())
        .contains(
            "worse: -42.9 points",
            "6 cases changed",
            "case 5",
            "Only in the old run\n  · dropped",
            "Only in the new run\n  · added")
        .doesNotContain("steady");

    var json =
        project.run("compare", "new", "old", "--json", "--require", "better").assertExit(0).json();
    assertThat(json.at("/comparisons/0/verdict").asString()).isEqualTo("better");
    assertThat(json.get("changed").findValuesAsString("case")).hasSize(6).contains("case 0");
  }

  @Test
  void noDifferenceIsInconclusiveWhichFailsOnlyWhenBetterIsRequired() {
    six("pf", "codex").writeTo(project, "old");
    assertThat(project.run("compare", "old", "old").assertExit(0).out())
        .contains("inconclusive", "too few cases differ for a verdict: 0 of 6");
    project.run("compare", "old", "old", "--require", "better").assertExit(1);
    project.run("compare", "old", "old", "--require", "best").assertExit(2);
  }

  @Test
  void twoModelsAreComparedAndSaidToDiffer() {
    six("f", "codex:small").writeTo(project, "old");
    six("p", "codex:large").writeTo(project, "new");
    assertThat(project.run("compare", "old", "new").assertExit(0).out())
        .contains("better", "codex:small in the old run, and codex:large in the new");
  }

  @Test
  void nothingToCompareIsNeverGreen() {
    six("p", "codex").writeTo(project, "old");
    six("e", "codex").writeTo(project, "broken");
    new StoredRun().skill("other", "p").writeTo(project, "other");
    assertThat(project.run("compare", "old", "broken").assertExit(4).out())
        .contains("no case was graded on both sides", "case 5 (tests.yaml, codex): 1 errored");
    assertThat(project.run("compare", "old", "other").assertExit(2).err())
        .contains("no case in common");
  }
}
