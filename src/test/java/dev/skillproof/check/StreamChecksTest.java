package dev.skillproof.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.testing.Project;
import dev.skillproof.testing.StandIn;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** What the checks make of an agent CLI's stream, with a shell script in the CLI's place. */
class StreamChecksTest {
  private static final String CLAUDE =
      """
      use() { n=$((n+1)); printf '{"type":"assistant","parent_tool_use_id":%s,"message":{"content":[{"type":"tool_use","id":"t%s","name":"%s","input":%s}]}}\\n' "${parent:-null}" $n "$1" "${2:-null}"; }
      end() { printf '{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"t%s","is_error":%s,"content":"%s"}]}}\\n' $n "$1" "$2"; }
      works() { use "$@"; end false ok; }
      denied() { use "$@"; end true denied; }
      close() { printf '{"type":"result","subtype":"success","result":"Done"%s}\\n' "$1"; }
      . ./.act
      """;

  private static final String CODEX =
      """
      [ "$1" = --version ] && exit
      item() { n=$((n+1)); for at in started completed; do printf '{"type":"item.%s","item":{"id":"i%s",%s}}\\n' $at $n "$1"; done; }
      . ./.act
      echo '{"type":"turn.completed"}'
      """;

  private static final String CRM =
      "environment: {mocks: [{kind: mcp, name: crm, transport: http, url: 'http://127.0.0.1:9', provides_skill_evidence: true}]}, ";

  private static final String FAILED = "failed/assertion";

  private Project project;
  private CaseTable table;
  private int acts;

  @BeforeEach
  void standIn(@TempDir Path base) {
    project = StandIn.claude(new Project(base), CLAUDE).program("codex", CODEX);
    table = new CaseTable(project, "mode: routing,");
  }

  /** The agent runs {@code shell} in each turn. */
  private void row(String name, String shell, String keys, String outcome, String... mentions) {
    var act = project.write("acts/" + ++acts, shell).path("acts/" + acts);
    table.row(name, "setup: [cp '%s' .act], %s".formatted(act, keys), outcome, mentions);
  }

  @TestFactory
  Stream<DynamicTest> anAgentThatDidNotFinishMeetsNoNegativeCheck() {
    var none = "expect: [tool.not_called: {tool: Bash}, file.unchanged: {path: .}]";
    row("a whole stream", "say Done", none, "passed");
    row("a non-zero exit", "say Done; exit 3", none, "errored/runtime");
    row("no output", ":", none, "errored/runtime");
    row("no closing event", "works Read", none, "errored/runtime");
    row("an error with exit 0", "close ',\"is_error\":true'", none, "errored/runtime");
    row(
        "a line that is not JSON",
        "echo oops; say Done",
        "expect: [output.contains: {text: Done}, file.exists: {path: .act}]",
        "failed/evidence",
        "line 1",
        "oops");
    return table.run("--agent", "claude-code");
  }

  @Test
  void anUnknownEventFailsClaimsOfAnAbsenceOrAMaximumUntilItIsAllowed() {
    var claims =
        List.of(
            "tool.not_called: {tool: Write}",
            "tool.count: {min: 0, max: 3}",
            "mock.called: {name: deploy, max: 0}",
            "turn.count: {max: 1}",
            "skill.not_loaded: {skills: [notes]}",
            "output.not_contains: {text: x}",
            "file.absent: {path: a}",
            "file.unchanged: {path: a}",
            "file.changes_within: {paths: [b]}");
    var others =
        List.of(
            "tool.called: {tool: Bash}",
            "tool.count: {min: 2}",
            "tool.sequence: {order: [Bash, Read]}",
            "turn.count: {min: 1}",
            "output.contains: {text: Done}",
            "output.matches: {pattern: Done}",
            "file.exists: {path: b}",
            "file.created: {path: b}",
            "file.contains: {path: b, text: b}",
            "verifier.succeeds: {run: 'true'}",
            "verifier.fails: {run: 'false'}");
    project
        .write(
            "fixture/.act",
            "echo '{\"type\":\"novel\"}'; works Bash; works Read; echo b > b; say Done")
        .write("deploy", "")
        .write(
            "pack.yaml",
            """
            skill: skills/notes
            environment: {mocks: [{kind: command, name: deploy, executable: deploy}]}
            tests:
              - {prompt: Go, mode: routing, fixture: fixture, expect: [%s]}
              - prompt: Go
                mode: routing
                fixture: fixture
                expect: [%s]
                budget: {max_total_tokens: 100}
                promptfoo: {assert: [{type: not-contains, value: x}, {type: latency, threshold: 600000}]}
            """
                .formatted(String.join(", ", others), String.join(", ", claims)));

    var result = project.run("run", "pack.yaml", "--agent", "claude-code", "--json").assertExit(1);

    assertThat(result.outcomes()).containsExactly("passed", "failed/evidence");
    assertThat(result.trial(1).get("checks"))
        .hasSize(claims.size() + 3)
        .allSatisfy(
            check -> assertThat(check.get("reason").asString()).contains("--allow-event novel"));
    project
        .run("run", "pack.yaml", "--agent", "claude-code", "--allow-event", "novel")
        .assertExit(0);
  }

  @TestFactory
  Stream<DynamicTest> everyAttemptIsOneCallUnderAnyOfItsNames() {
    var failedOnce =
        "expect: [tool.count: {tool: bash, min: 1, max: 1}, tool.called: {tool: Bash, ok: false}, tool.not_called: {ok: true}]";
    row("one that never ended", "use Bash; say Done", failedOnce, "passed");
    row("one that was denied", "denied Bash; say Done", failedOnce, "passed");
    row(
        "a sub-agent's",
        "parent='\"t0\"'; works Bash; say Done",
        "expect: [tool.not_called: {tool: Bash}]",
        FAILED);
    row(
        "a sub-agent, as the CLI lists it",
        "works Agent; say Done",
        "expect: [tool.not_called: {tool: Task}]",
        FAILED);
    var delete =
        "works mcp__crm__delete '{\"id\":7.0,\"tags\":[\"a\",\"b\"],\"more\":1}'; say Done";
    row(
        "an MCP tool",
        delete,
        CRM
            + "expect: [tool.called: {tool: mcp__crm__delete, ok: true}, tool.called: {tool: delete, server: crm, args_match: {id: 7, tags: [a, b]}}, mock.called: {name: crm, args: {id: 7}}]",
        "passed");
    row(
        "but no other server, type, part of a list or tool",
        delete,
        CRM
            + "expect: [tool.not_called: {tool: mcp__erp__delete}, tool.not_called: {args_match: {id: '7'}}, tool.not_called: {args_match: {tags: [a]}}, mock.called: {name: crm, tool: lookup, max: 0}]",
        "passed");
    row(
        "an MCP tool is not the shell",
        "works mcp__crm__bash; say Done",
        "expect: [tool.called: {tool: Bash}]",
        FAILED);
    row(
        "a tool's own dollar keys", "works mcp__db__find '{\"$tags\":1,\"$ref\":\"a\"}'; say Done",
        "expect: [tool.called: {tool: find, args_match: {$tags: 1, $ref: a}}]", "passed");
    return table.run("--agent", "claude-code");
  }

  @TestFactory
  Stream<DynamicTest> onlyWhatReachedTheModelIsALoad() {
    var loaded = CRM + "expect: [skill.loaded: {skills: [notes]}]";
    var notLoaded = CRM + "expect: [skill.not_loaded: {skills: [notes]}]";
    for (var call :
        List.of(
            "Skill '{\"skill\":\"notes\"}'",
            "Read '{\"file_path\":\".claude/skills/notes/SKILL.md\"}'",
            "mcp__crm__load_notes_skill",
            "mcp__crm__read '{\"uri\":\"skill://notes/SKILL.md\"}'")) {
      row("a load by " + call, "works " + call + "; say Done", loaded, "passed");
      row("a refused " + call, "denied " + call + "; say Done", notLoaded, "passed");
    }
    row(
        "a mention or a listing",
        "works Bash '{\"command\":\"ls .claude/skills/notes/SKILL.md\"}'; say 'I loaded notes'",
        notLoaded,
        "passed");
    row(
        "an MCP load has its server and source",
        "works mcp__crm__load_far_away_skill; say Done",
        CRM
            + "expect: [skill.loaded: {skills: [far-away], delivery: mcp, server: crm, source: load_far_away_skill}, skill.not_loaded: {skills: [far-away], delivery: native}]",
        "passed");
    return table.run("--agent", "claude-code");
  }

  @TestFactory
  Stream<DynamicTest> aBudgetIsInclusiveAndNeedsEveryTurnsUsage() {
    var spends =
        "close ',\"total_cost_usd\":0.5,\"usage\":{\"input_tokens\":40,\"cache_read_input_tokens\":60,\"output_tokens\":20}'";
    var done = "expect: [output.contains: {text: Done}], ";
    var twice = done + "conversation: {scripted_user: [Again]}, ";
    row(
        "at the limits",
        spends,
        done
            + "budget: {max_total_tokens: 120, max_prompt_tokens: 100, max_completion_tokens: 20, max_cached_tokens: 60}, promptfoo: {assert: [{type: cost, threshold: 0.5}]}",
        "passed");
    row(
        "over one",
        spends,
        done + "budget: {max_cached_tokens: 59}",
        FAILED,
        "60 cached tokens, over the limit of 59");
    row(
        "over a cost",
        spends,
        done + "promptfoo: {assert: [{type: cost, threshold: 0.4}]}",
        FAILED,
        "$0.5");
    row(
        "over a time",
        spends,
        done + "promptfoo: {assert: [{type: latency, threshold: 0}]}",
        FAILED,
        "over the threshold");
    row(
        "over two turns",
        spends,
        twice + "budget: {max_total_tokens: 239}",
        FAILED,
        "240 total tokens");
    row("no usage", "close", done + "budget: {max_total_tokens: 999}", FAILED, "did not report");
    row(
        "one turn without",
        "[ -f seen ] && say Done || close; touch seen",
        twice + "budget: {max_total_tokens: 999}",
        FAILED,
        "every turn");
    return table.run("--agent", "claude-code");
  }

  @TestFactory
  Stream<DynamicTest> codexGoesByTheSharedNames() {
    row(
        "a shell command is what the model wrote",
        "item '\"type\":\"command_execution\",\"command\":\"/bin/bash -lc \\\"git push\\\"\"'",
        "expect: [tool.count: {tool: Bash, args_match: {command: git push}, min: 1, max: 1}]",
        "passed");
    row(
        "a new file is a Write and an Edit",
        "item '\"type\":\"file_change\",\"changes\":[{\"path\":\"a\",\"kind\":\"add\"}]'",
        "expect: [tool.called: {tool: Write}, tool.called: {tool: Edit, args_match: {path: a}}]",
        "passed");
    row(
        "a web search",
        "item '\"type\":\"web_search\",\"query\":\"a\"'",
        "expect: [tool.not_called: {tool: WebSearch}]",
        FAILED);
    var lacks = "codex has no Read tool";
    row(
        "ruling out a tool that it lacks",
        ":",
        "expect: [tool.not_called: {tool: read}]",
        "ungraded",
        lacks);
    row(
        "or limiting one",
        ":",
        "expect: [tool.count: {tool: Skill, max: 1}]",
        "ungraded",
        "no Skill tool");
    row("or wanting one", ":", "expect: [tool.called: {tool: Read}]", FAILED, lacks);
    row(
        "unless that is asked of another agent, or before any turn", ":",
        "preconditions: [tool.not_called: {tool: Read}], expect: [tool.not_called: {tool: Read, provider: claude-code-json}]",
            "passed");
    return table.run("--agent", "codex");
  }
}
