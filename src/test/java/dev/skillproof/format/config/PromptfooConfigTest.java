package dev.skillproof.format.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.io.document.Diagnostics;
import dev.skillproof.plan.AgentChoice;
import dev.skillproof.testing.Project;
import dev.skillproof.testing.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PromptfooConfigTest {
  private static final String TESTS =
      "tests: {path: 'file://agent-skill-evals/test-generator.mjs', config: {path: tests/notes.yaml, assertionPath: 'file://./agent-skill-evals/assertions.js'}}\n";

  @TempDir Path base;
  private Project project;

  @BeforeEach
  void writePack() {
    project =
        new Project(base)
            .skill("notes")
            .write(
                "tests/notes.yaml",
                "skill: ../skills/notes\ntests: [{prompt: Go, script: [say: Gone], expect: [output.contains: {text: Gone}]}]");
  }

  private Result run(String config, String... flags) {
    project.write("promptfooconfig.yaml", config + TESTS);
    return project.run(
        Stream.concat(Stream.of("run", "-c", "promptfooconfig.yaml", "--json"), Stream.of(flags))
            .toArray(String[]::new));
  }

  @Test
  void aProviderIsAnAgentWithItsOwnCommandLine() {
    project
        .env("FLAVOUR", "mild")
        .executable(
            "tests/bin/fake",
            """
            #!/bin/sh
            printf '{"type":"result","subtype":"success","is_error":false,"result":"Gone %s"}\\n' "$(echo "$*" | tr -d '"')"
            """);

    var result =
        run(
                """
                prompts: ["{{prompt}}"]
                providers:
                  - id: file://agent-skill-evals/agent.mjs
                    label: mine
                    config:
                      preset: codex
                      adapter: claude-code-json
                      command: ${UNSET:-./bin/fake}
                      model: small
                      extraArgs: [--with, vendor/model, "${FLAVOUR}"]
                defaultTest: {options: {runSerially: true}}
                """,
                "--agent-arg=--last")
            .assertExit(0);

    assertThat(result.err()).doesNotContain("assertionPath");
    assertThat(result.trial(0).get("agent").asString()).isEqualTo("claude-code");
    assertThat(result.trial(0).get("agentLabel").asString()).isEqualTo("mine");
    assertThat(result.evidence(0).get("output").asString())
        .contains("--model small", "--with vendor/model mild --last");
  }

  @Test
  void defaultAssertionsAndRepeatsApplyAndAThresholdOutvotesNothing() {
    var config =
        """
        providers: [{id: "file://agent.mjs", config: {preset: script}}]
        evaluateOptions: {repeat: 2}
        defaultTest:
          threshold: 0.1
          vars: {word: Here}
          assert: [{type: javascript, value: "context.vars.prompt === 'Go'"}, {type: contains, value: "{{word}}"}]
        """;

    var result = run(config).assertExit(1);

    assertThat(result.outcomes()).containsExactly("failed/assertion", "failed/assertion");
    assertThat(
            result
                .trial(0)
                .get("checks")
                .valueStream()
                .map(check -> check.get("passed").asBoolean()))
        .containsExactly(true, true, false);
    assertThat(result.err())
        .contains("promptfooconfig.yaml:4:3: warning: `defaultTest.threshold` is not applied");
    var overridden = run(config, "--repeat", "1", "--agent", "nop").json().get("trials");
    assertThat(overridden.valueStream().map(trial -> trial.get("agent").asString()))
        .containsExactly("nop");
  }

  @Test
  void whatWouldChangeAVerdictIsRefusedWithItsLine() {
    var result =
        run("""
        prompts: ["Be brief. {{prompt}}"]
        providers:
          - openai:gpt-5
          - {id: "file://agent.mjs", config: {preset: codex, timeoutMS: 5}}
          - {id: "file://agent.mjs", transform: output.trim(), config: {preset: codex}}
        defaultTest: {options: {prefix: Hello}}
        extensions: ["file://hooks.js:before"]
        """)
            .assertExit(2);

    assertThat(result.err())
        .contains(
            ":1:11: error: `prompts[0]` must be",
            ":3:5: error: `providers[0]` is not an agent CLI",
            "did you mean `timeoutMs`?")
        .contains(
            "`providers[2].transform` can change",
            "two providers go by the name `codex`",
            "`defaultTest.options.prefix`",
            "`extensions`");
  }

  @Test
  void readsTheSimulatedUserAndLoadPatterns() {
    project.write(
        "other.yaml",
        TESTS
            + """
            providers:
              - id: file://agent.mjs
                config:
                  preset: pi
                  args: [--model, big]
                  model: big
                  timeoutMs: 7
                  baseDir: .
                  simulatedUser: {preset: codex, extraArgs: [-q]}
                  skillEvidence: {mcpResource: {uriArgPaths: [a.b], uriPatterns: ["^s:(.+)"]}, mcpTool: {toolPatterns: ["get_(.+)"]}, nativeArgs: {}}
            """);
    var diagnostics = new Diagnostics();

    var agent =
        PromptfooConfig.read(
                project.path("other.yaml"), project.root(), project.environment(), diagnostics)
            .agents()
            .getFirst();

    assertThat(PromptfooConfig.looksLike(project.path("other.yaml"))).isTrue();
    assertThat(diagnostics.all()).isEmpty();
    assertThat(agent.model()).as("the arguments name it already").isNull();
    assertThat(agent.timeout()).hasMillis(7);
    assertThat(agent.simulatedUser()).isEqualTo(AgentChoice.parse("codex", List.of("-q")));
    assertThat(agent.loadPatterns())
        .isEqualTo(
            new AgentChoice.LoadPatterns(List.of("a.b"), List.of("^s:(.+)"), List.of("get_(.+)")));
  }
}
