package dev.skillproof.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.io.document.Json;
import dev.skillproof.io.process.LocalProcesses;
import dev.skillproof.testing.Project;
import dev.skillproof.testing.Repo;
import dev.skillproof.testing.Result;
import dev.skillproof.testing.Spawned;
import dev.skillproof.testing.Strays;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxRunTest {
  private Project project;

  @BeforeEach
  void stage(@TempDir Path base) {
    project = new Project(base).skill("demo").write("../home/.ssh/key", "private");
  }

  static void requireSandbox(Project project) {
    try (var processes = LocalProcesses.create(project.environment())) {
      Repo.require(
          processes.sandboxProblem().isEmpty(), "no sandbox: " + processes.sandboxProblem());
    }
  }

  /**
   * A case in which the agent, and then a verifier, runs the shell line. It passes if both succeed.
   */
  private static String attempt(String shell) {
    return """
    - prompt: go
      script: [shell: %s]
      expect:
        - tool.called: { tool: Bash, ok: true }
        - verifier.succeeds: { run: sh, args: [-c, %1$s] }
    """
        .formatted(Json.compact(shell));
  }

  private static List<String> verdicts(Result result) {
    return result
        .json()
        .get("trials")
        .valueStream()
        .map(trial ->
            trial
                .get("checks")
                .valueStream()
                .map(check -> check.get("passed").toString())
                .collect(joining(" ")))
        .toList();
  }

  @Test
  void agentAndVerifiersReachTheWorldAndNothingOfTheUsers() {
    requireSandbox(project);
    var attempts =
        Stream.of(
            "touch here \"$TMPDIR/there\" && cat .claude/skills/demo/SKILL.md",
            "cat " + project.home() + "/.ssh/key",
            "cat " + project.path("tests/pack.yaml"),
            "touch " + project.home() + "/planted",
            "touch " + project.path("skills/demo/planted"),
            "touch ../planted");
    project.write(
        "tests/pack.yaml",
        "skill: ../skills/demo\ntests:\n"
            + attempts.map(SandboxRunTest::attempt).collect(joining()));

    var confined = project.run("run", "tests", "--agent", "script", "--sandbox", "--json");
    assertThat(verdicts(confined))
        .containsExactly(
            "true true", "false false", "false false", "false false", "false false", "false false");
    assertThat(project.home().resolve("planted")).doesNotExist();

    assertThat(verdicts(project.run("run", "tests", "--agent", "script", "--json")))
        .hasSize(6)
        .containsOnly("true true");
  }

  @Test
  void anAgentHasItsOwnHomeAndSeesNoOtherTrial() {
    requireSandbox(project);
    project
        .env("ANTHROPIC_API_KEY", "dummy-key-0000")
        .program(
            "claude",
            """
            [ "$1" = --version ] && exit
            touch mine "$HOME/mine" || exit
            echo "{\\"type\\":\\"result\\",\\"is_error\\":false,\\"result\\":\\"$(find '%s' -name mine 2>/dev/null | wc -l) found\\"}"
            """
                .formatted(project.tmp()));
    project.write(
        "pack.yaml",
        "skill: skills/demo\ntests: [{ prompt: go, expect: [output.matches: { pattern: ^2 found }] }]");
    var run =
        List.of(
            "run",
            "pack.yaml",
            "--agent",
            "claude-code",
            "--repeat",
            "2",
            "-j",
            "1",
            "--keep-worlds",
            "--json");
    assertThat(project.run(run.toArray(String[]::new)).outcomes())
        .containsExactly("passed", "failed/assertion");
    assertThat(
            project
                .run(Stream.concat(run.stream(), Stream.of("--sandbox")).toArray(String[]::new))
                .outcomes())
        .containsExactly("passed", "passed");
  }

  @Test
  void killingSkillproofEndsWhatIsInTheSandbox() {
    requireSandbox(project);
    var marker = project.path("marker");
    project.write(
        "pack.yaml",
        "skill: skills/demo\ntests:\n"
            + attempt("setsid sh -c 'trap \"\" TERM; sleep 600; :' '" + marker + "'"));
    try (var run = project.spawn("run", "pack.yaml", "--agent", "script", "--sandbox")) {
      Spawned.until("the agent runs", () -> !Strays.alive(marker).isEmpty());
      run.signal("KILL").await().assertExit(137);
    }
    Spawned.until("the agent has gone", () -> Strays.alive(marker).isEmpty());
  }

  @Test
  void whereBubblewrapDoesNotWorkTheFlagFailsAndNothingRuns() {
    project
        .program("bwrap", "echo 'bwrap: No permissions to create new namespace' >&2; exit 1")
        .write(
            "pack.yaml", "skill: skills/demo\ntests:\n" + attempt("touch " + project.path("ran")));
    assertThat(
            project.run("run", "pack.yaml", "--agent", "script", "--sandbox").assertExit(2).err())
        .contains("No permissions to create new namespace");
    assertThat(project.path("ran")).doesNotExist();
  }

  @Test
  void aVerifierHasAHomeThatIsNotTheAgentsAndNobodyReadsAnotherAgentsLogin() {
    requireSandbox(project);
    project
        .write("../codex/auth.json", "{}")
        .env("CODEX_HOME", project.path("../codex").normalize().toString())
        .write(
            "pack.yaml",
            "skill: skills/demo\ntests:\n"
                + attempt("mkdir ~/.cache")
                + attempt("test -s " + project.path("../codex/auth.json").normalize()));

    assertThat(
            verdicts(project.run("run", "pack.yaml", "--agent", "script", "--sandbox", "--json")))
        .containsExactly("true true", "false false");
  }

  @Test
  void autoConfinesWhereItCanAndSaysWhereItCannot() {
    requireSandbox(project);
    project
        .write("skillproof.yaml", "{ agent: script, sandbox: auto }")
        .write(
            "pack.yaml",
            "skill: skills/demo\ntests:\n" + attempt("cat " + project.path("pack.yaml")));

    assertThat(project.run("run", "pack.yaml").assertExit(1).text())
        .doesNotContain("not available");
    assertThat(project.program("bwrap", "exit 1").run("run", "pack.yaml").assertExit(0).text())
        .contains("The sandbox is not available here");
  }
}
