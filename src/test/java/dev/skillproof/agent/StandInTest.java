package dev.skillproof.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.testing.Project;
import dev.skillproof.testing.StandIn;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a CLI is found, what it is given, and what becomes of the user's login. */
class StandInTest {
  private static final String ONE_CASE =
      "tests: [{ prompt: Hello., expect: [{ tool.count: { max: 0 } }], script: [{ say: Hi }] }]\n";
  private static final String CLOSE_CODEX = "echo '{\"type\":\"turn.completed\"}'";

  private Project project;

  @BeforeEach
  void makeProject(@TempDir Path base) {
    project = new Project(base).skill("greet");
  }

  private String inHome(String path) {
    return project.home().resolve(path).toString();
  }

  @Test
  void anAbsentCliIsABinaryErrorThatSaysHowToInstallIt() {
    var run = Trials.run(project, "codex", ONE_CASE);

    assertThat(run.outcomes()).containsExactly("errored/binary");
    assertThat(run.text()).contains("npm install -g @openai/codex", "SKILLPROOF_CODEX_BIN");
  }

  @Test
  void theVersionIsAskedOnceAndNeedsNoAnswer() {
    project.program(
        "codex",
        "[ \"$1\" = --version ] && { echo asked >> '"
            + project.path("asked")
            + "'; exit 1; }\n"
            + CLOSE_CODEX);

    Trials.run(project, "codex", ONE_CASE, "--repeat", "5").assertExit(0);

    assertThat(project.read("asked")).isEqualTo("asked\n");
  }

  @Test
  void cursorRefusesAScriptedModel() {
    var run =
        Trials.run(project.program("cursor-agent", "exit 0"), "cursor", ONE_CASE, "--scripted");

    assertThat(run.exit()).isIn(2, 3);
    assertThat(run.text()).contains("cursor", "scripted");
  }

  @Test
  void aPiFromBeforeMcpIsToldSo() {
    var run =
        Trials.run(
            project.program("pi", "echo 0.73.1"),
            "pi",
            "environment: { mocks: [{ kind: mcp, name: crm, command: cat }] }\n" + ONE_CASE);

    assertThat(run.outcomes()).containsExactly("errored/setup");
    assertThat(run.text()).contains("too old for MCP");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"echo \"$new\" > \"$login\"", "echo \"$new\" > renewed; mv renewed \"$login\""})
  void aRefreshedTokenReachesTheUsersOwnLogin(String save) {
    project
        .write(inHome(".codex/auth.json"), "{\"tokens\": \"first\"}")
        .write(inHome(".claude/.credentials.json"), "{}");
    project.program(
        "codex",
        "[ -e ~/.claude ] && exit 9\nlogin=$CODEX_HOME/auth.json; new='{\"tokens\": \"second\"}'\n[ \"$1\" = exec ] && { "
            + save
            + "; }\n"
            + CLOSE_CODEX);

    Trials.run(project, "codex", ONE_CASE).assertExit(0);

    assertThat(project.read(inHome(".codex/auth.json"))).contains("second");
  }

  @ParameterizedTest
  @ValueSource(strings = {"junk", "{\"tokens\": {\"refresh_token\": \"\"}}"})
  void aFileThatIsNoLoginIsNotCarriedBack(String saved) {
    project.write(inHome(".codex/auth.json"), "{\"tokens\": {\"refresh_token\": \"first\"}}");
    project.program(
        "codex",
        "[ \"$1\" = exec ] && { echo '"
            + saved
            + "' > new; mv new \"$CODEX_HOME/auth.json\"; }\n"
            + CLOSE_CODEX);
    Trials.run(project, "codex", ONE_CASE).assertExit(0);
    assertThat(project.read(inHome(".codex/auth.json"))).contains("first");
  }

  @Test
  void claudeGetsItsOwnProviderAndACloudOnlyWhenSetToUseIt() {
    StandIn.claude(
        project, "{ env; ls -A \"$CLAUDE_CONFIG_DIR\"; } > '" + project.path("seen") + "'; say Hi");
    project
        .env("AWS_PROFILE", "work")
        .env("OPENAI_API_KEY", "theirs")
        .env("HTTPS_PROXY", "http://127.0.0.1:1")
        .env("CLAUDE_CODE_ENTRYPOINT", "outer");
    project
        .write(inHome(".claude/.credentials.json"), "{}")
        .write(
            inHome(".claude/settings.json"),
            "\uFEFF{\"env\": {\"ANTHROPIC_MODEL\": \"mine\", \"OTHER\": \"x\"},\r\n\"hooks\": {}}");

    Trials.run(project, "claude-code", ONE_CASE).assertExit(0);
    assertThat(project.read("seen"))
        .contains(
            "ANTHROPIC_MODEL=mine",
            "HTTPS_PROXY",
            ".credentials.json",
            "CLAUDE_SECURESTORAGE_CONFIG_DIR=" + inHome(".claude") + "\n")
        .doesNotContain("AWS_", "OPENAI_", "OTHER=", "outer");

    Trials.run(
            project.env("CLAUDE_CODE_USE_BEDROCK", "1").env("ANTHROPIC_API_KEY", "users-own-key"),
            "claude-code",
            ONE_CASE)
        .assertExit(0);
    assertThat(project.read("seen"))
        .contains("AWS_PROFILE=work", "users-own-key")
        .doesNotContain(".credentials.json");

    Trials.run(project, "claude-code", ONE_CASE, "--scripted", "--env", "ANTHROPIC_API_KEY")
        .assertExit(0);
    assertThat(project.read("seen"))
        .doesNotContain("AWS_", "BEDROCK", "users-own-key", "PROXY", ".credentials.json", "mine");
    assertThat(StandIn.starts(project)).noneMatch(args -> args.contains("hooks"));
  }

  @Test
  void codexKeepsTheUsersProviderAloneAndItsTokenIsMasked() {
    project.program("codex", "cat \"$CODEX_HOME/config.toml\" >&2; " + CLOSE_CODEX);
    project.write(
        inHome(".codex/config.toml"),
        "\uFEFF"
            + """
            model_provider = "café"
            [model_providers."café"]
            base_url = "http://127.0.0.1:1/v1"
            experimental_bearer_token = "bearer-0123456789abcdef"
            [mcp_servers.private]
            command = "private"
            """
                .replace("\n", "\r\n"));

    var run = Trials.run(project, "codex", ONE_CASE).assertExit(0);

    assertThat(project.read(run.trialFolder(0) + "/stderr.txt"))
        .contains("café", "experimental_bearer_token")
        .doesNotContain("0123456789abcdef", "private");
  }

  @Test
  void aMalformedSettingsFileIsNamedWithItsLine() {
    project
        .program("codex", CLOSE_CODEX)
        .write(inHome(".codex/config.toml"), "model = \"a\"\nmodel_provider = \n");

    var run = Trials.run(project, "codex", ONE_CASE);

    assertThat(run.outcomes()).containsExactly("errored/setup");
    assertThat(run.text()).contains("config.toml cannot be read: it is malformed at line 2");
  }

  @Test
  void aTriggerTrialEndsAtTheLoad() {
    StandIn.claude(
            project,
            """
            echo '{"type":"assistant","message":{"content":[{"type":"tool_use","id":"1","name":"Skill","input":{"skill":"greet"}}]}}'
            echo '{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"1","content":"Launching"}]}}'
            sleep 600
            """)
        .write(
            "skills/greet/evals/triggers.json",
            "[{\"query\": \"Greet Ann.\", \"should_trigger\": true}]");

    var run =
        project.run(
            "run",
            "skills/greet/evals/triggers.json",
            "--agent",
            "claude-code",
            "--repeat",
            "1",
            "--json");

    assertThat(run.outcomes()).as(run.text()).containsExactly("passed");
  }

  @Test
  void theScriptAgentsFileStepsStayInTheWorldAndNopLoadsNothing() {
    project.write("outside/kept.txt", "kept");
    var pack =
        """
        tests:
          - prompt: Work.
            expect: [{ skill.loaded: { skills: [greet] } }]
            script:
              - shell: ln -s '%1$s' out; ln -s '%1$s/new.txt' dangling; mkfifo pipe
              - write: { path: out/kept.txt, text: lost }
              - write: { path: dangling, text: made }
              - read: out/kept.txt
              - read: pipe
        """
            .formatted(project.path("outside"));

    assertThat(Trials.calls(Trials.run(project, "script", pack).assertExit(0).evidence(0)))
        .endsWith("Write out/kept.txt!", "Write dangling!", "Read out/kept.txt!", "Read pipe!");
    assertThat(project.read("outside/kept.txt")).isEqualTo("kept");
    assertThat(project.path("outside/new.txt")).doesNotExist();
    assertThat(Trials.run(project, "nop", pack).outcomes()).containsExactly("failed/assertion");
  }
}
