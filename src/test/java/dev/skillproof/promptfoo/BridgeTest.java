package dev.skillproof.promptfoo;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.format.config.PromptfooConfig;
import dev.skillproof.io.document.Json;
import dev.skillproof.io.process.Self;
import dev.skillproof.testing.Project;
import dev.skillproof.testing.Repo;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The bridge under the real {@code promptfoo eval}. */
class BridgeTest {
  private static final int SOME_FAILED = 100;

  @TempDir Path base;
  private Project project;

  @BeforeEach
  void putSkillproofOnThePath() {
    project =
        new Project(base)
            .withTools("promptfoo")
            .program(
                "skillproof",
                Self.command().stream()
                    .map(word -> "'" + word + "'")
                    .collect(joining(" ", "exec ", " \"$@\"")));
    for (var traffic : List.of("TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION")) {
      project.env("PROMPTFOO_DISABLE_" + traffic, "1");
    }
  }

  private List<JsonNode> eval(int exit, String... flags) {
    var command =
        Stream.concat(
            Stream.of("promptfoo", "eval", "--no-table", "-o", "out.json"), Stream.of(flags));
    project.exec(command.toArray(String[]::new)).assertExit(exit);
    return Json.MAPPER
        .readTree(project.read("out.json"))
        .at("/results/results")
        .valueStream()
        .sorted(Comparator.comparingInt(row -> row.get("testIdx").asInt()))
        .toList();
  }

  @Test
  void eachCaseIsARowThatPassesOnlyIfSkillproofAndPromptfooAgree() {
    project
        .skill("notes")
        .run("init", "--skill", "skills/notes", "--adapter", "script", "--dir", "evals")
        .assertExit(0);
    project
        .write(
            "evals/promptfooconfig.yaml",
            project.read("evals/promptfooconfig.yaml") + "defaultTest: {threshold: 0.6}\n")
        .write(
            "evals/tests/node.cjs",
            "module.exports = (_, { vars }) => require('node:util').format(vars.prompt).startsWith('Say {{ 1 + }}');")
        .write(
            "evals/tests/notes.yaml",
            """
            skill: ../../skills/notes
            tests:
              - description: braces
                prompt: "Say {{ 1 + }} {% if %} {{prompt}}"
                setup: [touch a, touch b]
                script: [say: Said]
                expect: [file.exists: {path: a}, file.exists: {path: b}]
                promptfoo: {assert: [{type: javascript, value: "file://node.cjs", weight: 9}]}
              - description: outvoted
                prompt: Go
                script: []
                expect: [file.exists: {path: a}]
                promptfoo: {assert: [{type: not-contains, value: x, weight: 99}]}
              - description: Promptfoo's own
                prompt: Go
                script: [say: Gone]
                expect: [output.contains: {text: Gone}]
                promptfoo: {assert: [{type: levenshtein, value: Something else, threshold: 1}]}
              - description: no script
                prompt: Go
                expect: [file.absent: {path: a}]
            """);

    var rows = eval(SOME_FAILED, "-c", "evals/promptfooconfig.yaml");

    assertThat(rows)
        .as(rows.toString())
        .map(row -> row.get("success").asBoolean())
        .containsExactly(true, false, false, false);
    var evidence =
        Json.MAPPER.readTree(
            Path.of(rows.getFirst().at("/response/metadata/evidencePath").asString()));
    assertThat(evidence.at("/turns/0/text").asString())
        .endsWith("Say {{ 1 + }} {% if %} {{prompt}}");
    assertThat(rows.getFirst().at("/gradingResult/componentResults").toString())
        .contains("file.exists: a exists", "file.exists: b exists");
    assertThat(rows.get(1).at("/gradingResult/reason").asString())
        .contains("a does not exist", "Evidence: ");
    assertThat(rows.get(2).at("/gradingResult/componentResults").toString())
        .contains("Levenshtein");
    assertThat(rows.get(3).get("error").asString()).contains("skipped");
  }

  @Test
  void filtersRepeatsAndCountsTokensOnAnAgentCli() {
    project
        .program(
            "claude",
            "echo '{\"type\":\"result\",\"subtype\":\"success\",\"result\":\"my-skill\",\"total_cost_usd\":0.25,\"usage\":{\"input_tokens\":30,\"output_tokens\":12}}'")
        .run("init")
        .assertExit(0);
    project
        .write("skillproof.yaml", "repeat: 5\n")
        .write(
            "tests/my-skill.yaml",
            project.read("tests/my-skill.yaml")
                + "    metadata: {area: docs}\n  - {prompt: Go, expect: [file.exists: {path: a}]}\n");

    var rows = eval(0, "--filter-metadata", "area=docs", "--repeat", "2");

    assertThat(rows)
        .hasSize(2)
        .allSatisfy(row -> {
          assertThat(row.at("/response/tokenUsage/total").asInt()).isEqualTo(42);
          assertThat(row.at("/response/cost").asDouble()).isEqualTo(0.25);
          assertThat(row.get("namedScores").propertyNames())
              .containsExactlyInAnyOrder("skill.test", "skill.budget");
        });
  }

  @Test
  void theSupportDeskExamplePassesWithTheBridgeThatInitWrites() {
    project
        .copy(Repo.ROOT.resolve("examples/support-desk"), "")
        .run("init", "--dir", "fresh")
        .assertExit(0);

    assertThat(project.read(PromptfooConfig.BRIDGE))
        .isEqualTo(project.read("fresh/" + PromptfooConfig.BRIDGE));
    assertThat(eval(0))
        .hasSize(project.run("run", "tests", "--list", "--json").json().get("trials").size());
  }
}
