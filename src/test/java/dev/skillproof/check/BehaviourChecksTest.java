package dev.skillproof.check;

import dev.skillproof.testing.Project;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class BehaviourChecksTest {
  private static final String TALK =
      "conversation: {scripted_user: [Yes]}, script: [shell: 'true', say: Sure?, shell: echo go, say: Done], ";

  @TempDir Path base;

  @TestFactory
  Stream<DynamicTest> toolCalls() {
    var push = "shell: echo git push --force";
    return new CaseTable(new Project(base), "")
        .passes(
            "a name in any letter case", push, "tool.called: {tool: bash, provider: script-json}")
        .fails("a tool that was not called", push, "tool.called: {tool: Bsh}", "it called `Bash`")
        .fails("another agent's call", push, "tool.called: {tool: Bash, provider: codex}")
        .fails(
            "arguments are exact",
            push,
            "tool.called: {tool: Bash, args_match: {command: git push}}",
            "$contains",
            "echo git push --force")
        .passes(
            "a part or a pattern",
            push,
            "tool.called: {tool: Bash, args_match: {command: {$contains: git push}}}, tool.called: {tool: Bash, args_match: {command: {$regex: 'PUSH\\s+--f', $flags: i}}}")
        .passes(
            "a path however it is spelt",
            "write: {path: a.txt, text: x}",
            "tool.called: {tool: Write, args_match: {file_path: ./a.txt}}")
        .passes(
            "an attempt is a call",
            "shell: 'false'",
            "tool.called: {tool: Bash}, tool.called: {tool: Bash, ok: false}")
        .fails(
            "but not a success",
            "shell: 'false'",
            "tool.called: {tool: Bash, ok: true}",
            "tried, and failed")
        .passes(
            "nothing forbidden",
            push,
            "tool.not_called: {tool: Write}, tool.not_called: {args_match: {command: {$contains: rm}}}")
        .fails(
            "something forbidden",
            push,
            "tool.not_called: {tool: Bash, args_match: {command: {$contains: git push}}}",
            "--force")
        .row(
            "counts by turn",
            TALK
                + "expect: [tool.count: {min: 2, max: 2}, tool.count: {tool: Bash, before_turn: 2, min: 1, max: 1}, tool.count: {after_turn: 1, max: 1}, turn.count: {min: 2, max: 2}]",
            "passed")
        .row(
            "a call in the wrong turn",
            TALK + "expect: [tool.count: {args_match: {command: echo go}, turn: 1, min: 1}]",
            "failed/assertion",
            "made one in turn 2")
        .row(
            "too many calls",
            TALK + "expect: [tool.count: {max: 1}]",
            "failed/assertion",
            "2 calls")
        .row(
            "too many turns",
            TALK + "expect: [turn.count: {max: 1}]",
            "failed/assertion",
            "2 turns")
        .passes(
            "a sequence with gaps",
            "write: {path: a, text: x}, shell: ls, read: a",
            "tool.sequence: {order: [Write, Read]}")
        .fails(
            "a sequence reversed",
            "write: {path: a, text: x}, read: a",
            "tool.sequence: {order: [Read, Write]}",
            "no call to Write after Read")
        .fails("one call is not a sequence of two", push, "tool.sequence: {order: [Bash, Bash]}")
        .row(
            "only the last answer counts",
            TALK + "expect: [output.contains: {text: Sure}]",
            "failed/assertion",
            "earlier turn")
        .run("--agent", "script");
  }

  @TestFactory
  Stream<DynamicTest> loadsAndOutput() {
    var routed = "mode: routing, script: [load_skill: notes], expect: ";
    return new CaseTable(new Project(base), "")
        .row(
            "the right skill",
            routed
                + "[skill.loaded: {skills: [notes], delivery: native}, skill.not_loaded: {skills: [other, agent-skill-evals-neutral]}]",
            "passed")
        .row(
            "every skill must load",
            routed + "[skill.loaded: {skills: [notes, other]}]",
            "failed/assertion",
            "did not load other")
        .row(
            "in the way that is asked",
            routed + "[skill.loaded: {skills: [notes], delivery: mcp}]",
            "failed/assertion",
            "native")
        .row(
            "none may load",
            routed + "[skill.not_loaded: {skills: [other, notes]}]",
            "failed/assertion",
            "loaded notes")
        .passes(
            "text, absent text and a pattern",
            "say: Version 1.2 is out",
            "output.contains: {text: 1.2}, output.not_contains: {text: version}, output.matches: {pattern: '(?<=\\p{L} )\\d', flags: u}")
        .fails(
            "missing text shows the output",
            "say: Hello",
            "output.contains: {text: hello}",
            "another letter case",
            "\"Hello\"")
        .fails(
            "an accent encoded another way",
            "say: cafe\u0301",
            "output.contains: {text: café}",
            "accents")
        .fails(
            "forbidden text",
            "say: The key is 7",
            "output.not_contains: {text: key}",
            "The key is 7")
        .fails(
            "a pattern that misses",
            "say: Hello",
            "output.matches: {pattern: '^\\d+$'}",
            "does not match /^\\d+$/")
        .row(
            "a budget does not apply to a script",
            "budget: {max_total_tokens: 0}, script: [say: Hi], expect: [output.contains: {text: Hi}]",
            "passed",
            "not real")
        .run("--agent", "script");
  }

  @TestFactory
  Stream<DynamicTest> mockCalls() {
    var project = new Project(base).executable("deploy.sh", "#!/bin/sh\n");
    var twice = "shell: deploy --env prod 7, shell: deploy status";
    return new CaseTable(
            project,
            "environment: {mocks: [{kind: command, name: deploy, executable: deploy.sh}]},")
        .passes(
            "a list, a line or a part",
            twice,
            "mock.called: {name: deploy, args: [--env, prod, 7]}, mock.called: {name: deploy, args: status}, mock.called: {name: deploy, args: {$contains: env prod}, max: 1}")
        .fails(
            "a mention is no call",
            "shell: echo deploy",
            "mock.called: {name: deploy}",
            "no calls to deploy")
        .fails(
            "other arguments are shown",
            twice,
            "mock.called: {name: deploy, args: [--env, test]}",
            "deploy --env prod 7")
        .fails("too many", twice, "mock.called: {name: deploy, max: 1}", "2 calls")
        .run("--agent", "script");
  }
}
