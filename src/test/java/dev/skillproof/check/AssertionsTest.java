package dev.skillproof.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.io.document.Json;
import dev.skillproof.testing.Project;
import dev.skillproof.testing.StandIn;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class AssertionsTest {
  private static final String PROSE = "Here is {\"id\": 7, \"note\": \"a } b\"} for You";
  private static final String JSON = "{\"id\": 7.0, \"tags\": [\"a\"]}";

  @TempDir Path base;
  private CaseTable table;

  @BeforeEach
  void writeValues() {
    var project =
        new Project(base)
            .write("word.txt", "You\n")
            .write("imports.mjs", "import fs from 'node:fs';\nexport default () => true;")
            .write("shape.json", "{\"required\": [\"tags\"]}")
            .write(
                "common.js",
                "module.exports.long = (output, { config }) => output.length > config.least;")
            .write(
                "modern.mjs",
                "export default async (output) => ({ pass: false, score: 0, reason: 'too ' + 'dull' });")
            .write(
                "node.js",
                "let fs; try { fs = require('fs'); } catch {} module.exports = () => true;");
    table = new CaseTable(project, "expect: [turn.count: {min: 1}],");
  }

  private void judged(String outcome, String output, String assertion, String... mentions) {
    table.row(
        assertion,
        "script: [say: %s], promptfoo: {assert: [{%s}]}".formatted(Json.compact(output), assertion),
        outcome,
        mentions);
  }

  /** Each is also tried the other way round, with {@code not-}. */
  private void holds(boolean holds, String output, String type, String keys) {
    judged(holds ? "passed" : "failed/assertion", output, "type: " + type + ", " + keys);
    judged(holds ? "failed/assertion" : "passed", output, "type: not-" + type + ", " + keys);
  }

  @TestFactory
  Stream<DynamicTest> eachTypeHoldsAndFails() {
    holds(true, PROSE, "contains", "value: 7");
    holds(false, PROSE, "contains", "value: you");
    holds(true, PROSE, "contains", "value: 'file://word.txt'");
    holds(true, "Go on", "starts-with", "value: '{{ prompt }}'");
    holds(true, PROSE, "icontains", "value: YOU");
    holds(false, PROSE, "contains-all", "value: [Here, there]");
    holds(true, PROSE, "contains-any", "value: 'there, Here'");
    holds(true, PROSE, "icontains-all", "value: [here, you]");
    holds(false, PROSE, "icontains-any", "value: [x, z]");
    holds(false, PROSE, "equals", "value: Here");
    holds(true, JSON, "equals", "value: {tags: [a], id: 7}");
    holds(true, PROSE, "regex", "value: 'Y\\w+$'");
    holds(false, JSON + " more", "is-json", "");
    holds(true, JSON, "is-json", "value: 'file://shape.json'");
    holds(
        true,
        PROSE,
        "contains-json",
        "value: {properties: {note: {pattern: '^a'}}, required: [id]}");
    holds(false, PROSE, "contains-json", "value: 'required: [tags]'");
    holds(false, "[1, 2]", "contains-json", "");
    holds(
        true,
        JSON,
        "javascript",
        "value: 'const o = JSON.parse(output); o.id === 7 && context.vars.prompt === \"Go\"'");
    holds(
        true,
        "a;b",
        "javascript",
        "value: 'const s = \"a;b\"; [s].some(w => { w; return w === output; });'");
    holds(true, PROSE, "javascript", "value: 'if (output) return true; return false'");
    holds(false, PROSE, "javascript", "value: '0.4', threshold: 0.5");
    holds(true, PROSE, "javascript", "value: 'file://common.js:long', config: {least: 3}");
    holds(false, PROSE, "javascript", "value: 'output.includes(\"import.meta; export it\")'");
    holds(true, PROSE, "latency", "threshold: 600000");
    return table.run("--agent", "script");
  }

  @TestFactory
  Stream<DynamicTest> whatCannotBeJudgedNeverPasses() {
    judged("failed/assertion", PROSE, "type: javascript, value: 'file://modern.mjs'", "too dull");
    judged(
        "failed/assertion",
        PROSE,
        "type: not-javascript, value: 'JSON.parse(output)'",
        "SyntaxError");
    judged("failed/assertion", PROSE, "type: not-javascript, value: output", "not true, false");
    judged(
        "failed/assertion",
        PROSE,
        "type: javascript, value: 'Java.type(\"java.io.File\") != null'");
    judged("passed", PROSE, "type: contains, value: absent, weight: 0", "weight 0");
    judged("ungraded", PROSE, "type: javascript, value: 'file://node.js'", "`require`");
    judged("ungraded", PROSE, "type: javascript, value: 'file://imports.mjs'", "`import`");
    judged("ungraded", PROSE, "type: not-similar, value: x", "`not-similar`");
    judged("ungraded", PROSE, "type: llm-rubric, value: Is polite", "`llm-rubric`", "--judge");
    judged("ungraded", "{".repeat(20_000), "type: not-contains-json", "stray braces");
    judged("ungraded", PROSE, "type: cost, threshold: 1", "`cost`");
    judged("ungraded", PROSE, "type: not-contains, value: '{{ secret }}'", "template");
    judged(
        "ungraded",
        PROSE,
        "type: contains, value: Here, transform: output.slice(4)",
        "`transform`");
    return table.run("--agent", "script");
  }

  @Test
  void allRubricsGoToTheJudgeInOneCall() {
    var project =
        new Project(base)
            .skill("notes")
            .write(
                "pack.yaml",
                """
                skill: skills/notes
                tests:
                  - prompt: Go
                    script: [say: Hi]
                    expect: [turn.count: {min: 1}]
                    promptfoo:
                      assert: [{type: llm-rubric, value: A}, {type: llm-rubric, value: A, threshold: 0.7}, {type: not-llm-rubric, value: B}]
                """);
    var grades =
        "{'expectations': [{'text': 'A', 'passed': true, 'score': 0.6, 'evidence': 'fair'}, {'text': 'B', 'passed': false, 'evidence': 'no'}]}";
    StandIn.claude(project, "say '" + grades.replace("'", "\\\"") + "'");

    var result =
        project.run("run", "--agent", "script", "--judge", "claude-code", "--json").assertExit(1);

    assertThat(result.trial(0).get("checks"))
        .map(check -> check.get("passed").asBoolean())
        .containsExactly(true, true, false, true);
    assertThat(StandIn.starts(project)).hasSize(1);
  }

  @TestFactory
  Stream<DynamicTest> aWeightCannotOutvoteACheck() {
    return new CaseTable(new Project(base), "")
        .row(
            "weighted",
            "script: [say: Hi], expect: [file.exists: {path: a}], promptfoo: {assert: [{type: contains, value: Hi, weight: 99}]}",
            "failed/assertion")
        .run("--agent", "script");
  }
}
