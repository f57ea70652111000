package dev.skillproof.check;

import static dev.skillproof.evidence.CheckResult.Status.FAILED;
import static dev.skillproof.evidence.CheckResult.Status.PASSED;
import static dev.skillproof.evidence.CheckResult.Status.UNGRADED;
import static dev.skillproof.evidence.CheckResult.Status.UNTRUSTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.evidence.CheckResult;
import dev.skillproof.evidence.Evidence;
import dev.skillproof.evidence.ToolCall;
import dev.skillproof.evidence.Usage;
import dev.skillproof.format.pack.PackReader;
import dev.skillproof.io.document.Diagnostics;
import dev.skillproof.io.document.Json;
import dev.skillproof.testing.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rules about evidence that the script agent cannot produce. */
class SharedRulesTest {
  @TempDir Path base;

  private final List<ToolCall> calls = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<String> unknown = new ArrayList<>();
  private final Set<String> allowed = new HashSet<>();
  private Usage usage;
  private Grader grader;

  private List<Check> read(String keys) {
    var project =
        new Project(base)
            .skill("notes")
            .write("pack.yaml", "skill: skills/notes\ntests: [{prompt: Go, " + keys + "}]");
    var diagnostics = new Diagnostics();
    var pack = PackReader.read(project.path("pack.yaml"), diagnostics);
    diagnostics.throwIfErrors();
    return pack.orElseThrow().cases().getFirst().expect();
  }

  private List<CheckResult> judge(String keys) {
    var evidence =
        new Evidence(
            "Done",
            new Evidence.Place("", "", null, 20),
            new Evidence.Provenance(
                "codex-json", "codex", null, null, null, "native", false, List.of("Read", "Skill")),
            List.of(),
            List.of(),
            calls,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            usage,
            null,
            warnings,
            unknown);
    return Checks.judge(read(keys), new Observation(evidence, base, null, grader, allowed));
  }

  private List<CheckResult.Status> statuses(String keys) {
    return judge(keys).stream().map(CheckResult::status).toList();
  }

  private void called(String tool, String server, String args) {
    calls.add(
        new ToolCall(
            tool,
            "native",
            "codex",
            server,
            Json.MAPPER.readTree(args),
            null,
            true,
            false,
            0,
            0,
            1));
  }

  @Test
  void aWarningFailsEveryCheck() {
    warnings.add("line 3 is not JSON");

    assertThat(judge("expect: [output.contains: {text: Done}, file.absent: {path: a}]"))
        .hasSize(2)
        .allSatisfy(result -> assertThat(result.reason()).contains("line 3"))
        .allMatch(result -> result.status() == UNTRUSTED);
  }

  @Test
  void anUnknownEventFailsOnlyClaimsOfAbsenceUntilItIsAllowed() {
    var keys =
        "expect: [tool.not_called: {tool: Bash}, tool.count: {max: 3}, skill.not_loaded: {skills: [notes]}, output.contains: {text: Done}]";
    unknown.add("novel");

    assertThat(statuses(keys)).containsExactly(UNTRUSTED, UNTRUSTED, UNTRUSTED, PASSED);
    assertThat(judge(keys).getFirst().reason()).contains("--allow-event novel");
    allowed.add("novel");
    assertThat(statuses(keys)).containsOnly(PASSED);
  }

  @Test
  void theAbsenceOfAToolThatTheAgentLacksProvesNothing() {
    var results = judge("expect: [tool.not_called: {tool: read}, tool.called: {tool: Read}]");

    assertThat(results).extracting(CheckResult::status).containsExactly(UNGRADED, FAILED);
    assertThat(results)
        .allSatisfy(result -> assertThat(result.reason()).contains("codex has no Read tool"));
  }

  @Test
  void toolsGoByTheirSharedNames() {
    called("Write", null, "{}");
    called("bash", "crm", "{\"id\": 7.0, \"tags\": [\"a\", \"b\"], \"more\": 1}");

    assertThat(
            statuses(
                "expect: [tool.called: {tool: Edit}, tool.called: {tool: mcp__crm__bash, args_match: {id: 7, tags: [a, b]}}]"))
        .containsOnly(PASSED);
    assertThat(
            statuses(
                "expect: [tool.called: {tool: Bash}, tool.called: {tool: bash, args_match: {id: '7'}}, tool.called: {tool: bash, args_match: {tags: [a]}}]"))
        .containsOnly(FAILED);
  }

  @Test
  void anMcpMocksCallsAreFoundByItsName() {
    called("refund", "crm", "{\"id\": 7}");

    assertThat(
            statuses(
                "environment: {mocks: [{kind: mcp, name: crm, command: crm}]}, expect: [mock.called: {name: crm, args: {id: 7}}, mock.called: {name: crm, tool: lookup}]"))
        .containsExactly(PASSED, FAILED);
  }

  @Test
  void budgetsAreInclusiveAndNeedUsage() {
    var expect = "expect: [output.contains: {text: Done}], ";
    assertThat(statuses(expect + "budget: {max_total_tokens: 9}")).containsExactly(PASSED, FAILED);

    usage = new Usage(100, 20, 60, 0, 0.5);
    assertThat(
            statuses(
                expect
                    + "budget: {max_total_tokens: 120, max_prompt_tokens: 100, max_completion_tokens: 20, max_cached_tokens: 60}"))
        .containsOnly(PASSED);
    assertThat(judge(expect + "budget: {max_cached_tokens: 59}").getLast().reason())
        .contains("60 cached tokens, over the limit of 59");
    assertThat(
            statuses(
                expect
                    + "promptfoo: {assert: [{type: cost, threshold: 0.5}, {type: cost, threshold: 0.4}, {type: latency, threshold: 19}]}"))
        .containsExactly(PASSED, PASSED, FAILED, FAILED);
  }

  @Test
  void allRubricsGoToTheJudgeInOneCall() {
    var asked = new ArrayList<List<String>>();
    grader =
        statements -> {
          asked.add(statements);
          return List.of(new Grader.Grade(true, 0.6, "fair"), new Grader.Grade(false, 0, "no"));
        };

    assertThat(
            statuses(
                "expect: [output.contains: {text: Done}], promptfoo: {assert: [{type: llm-rubric, value: A}, {type: llm-rubric, value: A, threshold: 0.7}, {type: not-llm-rubric, value: B}]}"))
        .containsExactly(PASSED, PASSED, FAILED, PASSED);
    assertThat(asked).containsExactly(List.of("A", "B"));
  }

  @Test
  void knowsWhatDoingNothingWouldMeet() {
    var fixture = new Project(base).write("fixture/a", "x").path("fixture");

    assertThat(
            Checks.metByDoingNothing(
                read(
                    "expect: [file.exists: {path: a}, tool.not_called: {tool: Bash}], budget: {max_total_tokens: 1}"),
                fixture))
        .isTrue();
    assertThat(Checks.metByDoingNothing(read("expect: [file.absent: {path: a}]"), null)).isTrue();
    assertThat(Checks.metByDoingNothing(read("expect: [file.exists: {path: a}]"), null)).isFalse();
    assertThat(
            Checks.metByDoingNothing(read("expect: [verifier.succeeds: {run: 'true'}]"), fixture))
        .isFalse();
  }
}
