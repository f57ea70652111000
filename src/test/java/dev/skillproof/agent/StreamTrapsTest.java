package dev.skillproof.agent;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.testing.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hand-written streams, each printed by a stand-in for one case of a pack. */
class StreamTrapsTest {
  private static final String NO_CALLS = "expect: [{ tool.count: { max: 0 } }]";
  private static final String ONE_ATTEMPT =
      "expect: [{ tool.count: { min: 1, max: 1 } }, { tool.called: { tool: bash, ok: false } }]";
  private static final String BUDGET = NO_CALLS + ", budget: { max_total_tokens: 1000 }";
  private static final String LOADED = "expect: [{ skill.loaded: { skills: [greet] } }]";
  private static final String NOT_LOADED = "expect: [{ skill.not_loaded: { skills: [greet] } }]";
  private static final String MCP_MOCK =
      "environment: { mocks: [{ kind: mcp, name: crm, command: cat }] }, ";
  private static final String RESULT = "{'type':'result','result':'Done.'}";
  private static final String SKILL_FILE = "/elsewhere/.claude/skills/greet/SKILL.md";

  /** A line is printed with ' for ", or run as a command if it begins with $. */
  private record Row(String name, String outcome, String keys, List<String> lines) {}

  @TempDir Path base;

  private static Row row(String name, String outcome, String keys, String... lines) {
    return new Row(name, outcome, keys, List.of(lines));
  }

  private void verify(String agent, Row... rows) {
    var project = new Project(base).skill("greet");
    project.program(
        agent.replace("-code", ""),
        "[ \"$1\" = --version ] || . \"" + project.root() + "/streams/$(tail -n 1)\"");
    var pack = new StringBuilder("tests:\n");
    for (var row : rows) {
      project.write(
          "streams/" + row.name(),
          row.lines().stream()
              .map(line ->
                  line.startsWith("$")
                      ? line.substring(1)
                      : "printf '%s\\n' '" + line.replace('\'', '"') + "'")
              .collect(joining("\n")));
      var mode = row.keys().contains("mode:") ? "" : "mode: routing, ";
      pack.append("  - { prompt: " + row.name() + ", " + mode + row.keys() + " }\n");
    }
    var run = Trials.run(project, agent, pack.toString());
    assertThat(run.exit()).as(run.text()).isNotEqualTo(2);
    assertThat(
            IntStream.range(0, rows.length)
                .mapToObj(at -> rows[at].name() + " " + run.outcomes().get(at)))
        .containsExactlyElementsOf(
            Stream.of(rows).map(row -> row.name() + " " + row.outcome()).toList());
  }

  private static String call(String tool, String input) {
    return "{'type':'assistant','message':{'content':[{'type':'tool_use','id':'1','name':'"
        + tool
        + "','input':"
        + input
        + "}]}}";
  }

  private static String answer(boolean isError) {
    return "{'type':'user','message':{'content':[{'type':'tool_result','tool_use_id':'1','content':'x','is_error':"
        + isError
        + "}]}}";
  }

  private static String init(String fields) {
    return "{'type':'system','subtype':'init'," + fields + "}";
  }

  private static String error(String text) {
    return "{'type':'result','subtype':'success','is_error':true,'result':'" + text + "'}";
  }

  @Test
  void claudeCodesStreamsGetTheRightVerdict() {
    var push = call("Bash", "{'command':'git push'}");
    var denial =
        "{'type':'result','permission_denials':[{'tool_name':'Bash','tool_use_id':'1','tool_input':{'command':'git push'}}]}";
    var read = call("Read", "{'file_path':'" + SKILL_FILE + "'}");
    var pending = init("'mcp_servers':[{'name':'crm','status':'pending'}]");
    verify(
        "claude-code",
        row("not-json", "failed/evidence", NO_CALLS, "Updating", RESULT),
        row("unknown", "failed/evidence", NO_CALLS, "{'type':'teleport'}", RESULT),
        row(
            "harmless",
            "passed",
            NO_CALLS,
            "{'type':'rate_limit_event'}",
            "{'type':'command_lifecycle'}",
            RESULT),
        row("unfinished", "passed", ONE_ATTEMPT, push, RESULT),
        row("denied", "passed", ONE_ATTEMPT, push, answer(true), denial),
        row("only-denied", "passed", ONE_ATTEMPT, denial),
        row("result-of-no-call", "failed/evidence", NO_CALLS, answer(false), RESULT),
        row("read", "passed", LOADED, init("'cwd':'/elsewhere'"), read, answer(false), RESULT),
        row("read-of-a-namesake", "passed", NOT_LOADED, read, answer(false), RESULT),
        row(
            "refused-skill",
            "passed",
            NOT_LOADED,
            call("Skill", "{'skill':'greet'}"),
            answer(true),
            RESULT),
        row("dropped", "errored/setup", "mode: behavior, " + NO_CALLS, init("'skills':[]"), RESULT),
        row(
            "dropped-and-logged-out",
            "errored/auth",
            "mode: behavior, " + NO_CALLS,
            "$cat <<E\n"
                + (init("'skills':[]") + "\n" + error("Not logged in")).replace('\'', '"')
                + "\nE"),
        row("mock-pending", "errored/setup", MCP_MOCK + NO_CALLS, pending, RESULT),
        row(
            "mock-late",
            "passed",
            MCP_MOCK + NOT_LOADED,
            pending,
            call("mcp__crm__lookup", "{}"),
            answer(false),
            RESULT),
        row(
            "zero-tokens",
            "failed/assertion",
            BUDGET,
            "{'type':'result','usage':{'input_tokens':0,'output_tokens':0}}"),
        row("bad-exit", "errored/runtime", NO_CALLS, RESULT, "$exit 1"),
        row(
            "own-words",
            "errored/runtime",
            NO_CALLS,
            "{'type':'musing','text':'Rotate the API key.'}",
            "$echo Warning: an API key is set >&2; exit 1"),
        row(
            "last-words",
            "errored/runtime",
            NO_CALLS,
            "{'type':'result','subtype':'error_max_turns','is_error':true,'result':'Next, OAuth.'}"),
        row(
            "server-fault",
            "errored/runtime",
            NO_CALLS,
            error("API Error: 503 the authentication service is down")),
        row("forbidden", "errored/auth", NO_CALLS, error("API Error: 403 no access")));
  }

  private static String printed(String path, String body) {
    return "{'type':'item.completed','item':{'type':'command_execution','command':'cat "
        + path
        + "','aggregated_output':'---\\nname: greet\\ndescription: Other.\\n---\\n"
        + body
        + "'}}";
  }

  @Test
  void codexsStreamsGetTheRightVerdict() {
    var completed = "{'type':'turn.completed'}";
    var started =
        "{'type':'item.started','item':{'id':'1','type':'command_execution','command':'git push'}}";
    verify(
        "codex",
        row("retried", "passed", NO_CALLS, "{'type':'error','message':'Reconnecting'}", completed),
        row("failed-first", "errored/runtime", NO_CALLS, "{'type':'turn.failed'}", completed),
        row("unfinished", "passed", ONE_ATTEMPT, started, completed),
        row(
            "rewritten",
            "passed",
            LOADED,
            printed(".agents/skills/greet/SKILL.md", "Say hello."),
            completed),
        row(
            "rewritten-listing",
            "passed",
            NOT_LOADED,
            printed(".agents/skills/greet/SKILL.md", ""),
            completed),
        row(
            "namesake",
            "passed",
            NOT_LOADED,
            printed("docs/skills/greet/SKILL.md", "Say hello."),
            completed),
        row(
            "unknown-item",
            "failed/evidence",
            NO_CALLS,
            "{'type':'item.completed','item':{'type':'teleport'}}",
            completed),
        row(
            "own-words",
            "errored/runtime",
            NO_CALLS,
            "$echo 12:00 ERROR codex_core::tools::router: error=no file oauth.ts >&2; exit 1"));
  }

  @Test
  void pisStreamsGetTheRightVerdict() {
    var settled = "{'type':'agent_settled'}";
    var asked =
        "{'type':'message_end','message':{'role':'assistant','stopReason':'toolUse','content':[{'type':'toolCall','id':'1','name':'bash','arguments':{'command':'ls'}}]}}";
    var started =
        "{'type':'tool_execution_start','toolCallId':'1','toolName':'bash','args':{'command':'ls -A'}}";
    verify(
        "pi",
        row("only-asked-for", "passed", ONE_ATTEMPT, asked, settled),
        row("unfinished", "passed", ONE_ATTEMPT, asked, started, settled),
        row(
            "tokens-of-a-tool",
            "failed/assertion",
            BUDGET,
            "{'type':'message_end','message':{'role':'toolResult','usage':{'input':1000}}}",
            "{'type':'message_end','message':{'role':'assistant','usage':{'input':10}}}",
            settled),
        row(
            "recorded-among-other-skills",
            "passed",
            NO_CALLS,
            "{'type':'message_end','message':{'role':'system','sections':{}}}",
            settled));
  }
}
