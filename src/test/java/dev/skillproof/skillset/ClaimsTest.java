package dev.skillproof.skillset;

import static dev.skillproof.skillset.Workspaces.cache;
import static dev.skillproof.skillset.Workspaces.declare;
import static dev.skillproof.skillset.Workspaces.each;
import static dev.skillproof.skillset.Workspaces.yard;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ClaimsTest {
  private static final String TEST =
      """
      live:
        select: {plugins: [shed]}
        targets: [claude]
        checks: {projection: true}
        activation:
          - prompt: Look it up.
            expect: {plugin: shed}
            runtime: {expect: {contains: found}, claims: [{capability: mcp-server, subject: stock}]}
      """;

  private Project project;

  @BeforeEach
  void workspace(@TempDir Path temp) {
    project =
        declare(yard(temp), TEST)
            .write(
                ".skillset/plugins/shed/.mcp.json",
                "{\"mcpServers\": {\"stock\": {\"command\": \"stock\"}}}");
    provider("mcp__stock__find", false, "found");
    build();
  }

  private void build() {
    project.run("build", "--yes").assertExit(0);
  }

  private void provider(String tool, boolean refused, String answer) {
    project.program(
        "claude",
        """
        [ "$1" = --version ] && { echo '2.1.0 (Claude Code)'; exit; }
        [ "$1" = mcp ] && { cat '%s'; exit; }
        echo '{"type":"assistant","message":{"content":[{"type":"tool_use","id":"a","name":"%s"}]}}'
        echo '{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"a","is_error":%s}]}}'
        echo '{"type":"result","result":"%s"}'
        """
            .formatted(project.path("listing"), tool, refused, answer));
  }

  private JsonNode readiness() {
    return project.run("status", "--activation", "--json").json().at("/data/activation/readiness");
  }

  private List<String> states(String target) {
    return readiness()
        .get("requirements")
        .valueStream()
        .filter(stage -> stage.get("target").asString().equals(target))
        .map(stage -> stage.get("state").asString())
        .toList();
  }

  private String proven() {
    return states("claude").getLast();
  }

  @Test
  void aReceiptHoldsForItsOwnTargetUntilTheTestOrASelectedUnitChanges() {
    assertThat(proven()).isEqualTo("unverified");
    var receipt = project.run("test", "--json").assertExit(0).json().at("/data/proofReceipts/0");
    assertThat(receipt.get("claimIds").toString())
        .isEqualTo("[\"activation:claude:mcp-server:stock:proven\"]");
    assertThat(receipt.get("runtimeVersion").asString()).isEqualTo("2.1.0 (Claude Code)");
    assertThat(proven()).isEqualTo("satisfied");
    assertThat(states("codex").getLast()).isEqualTo("unverified");

    for (var edit :
        List.of(
            List.of("Look it", "Check it"),
            List.of("found", "lost"),
            List.of("{plugin: shed}", "{skill: oil-hinge}"),
            List.of("[shed]", "[shed], skills: [sweep]"),
            List.of(TEST, ""))) {
      declare(project, TEST.replace(edit.getFirst(), edit.getLast()));
      assertThat(proven()).as(edit.getLast()).isEqualTo("stale");
    }
    declare(project, TEST.replace("projection", "pluginManifests") + "broken: {chekcs: 1}\n")
        .write(".skillset/skills/sweep/SKILL.md", "Not selected.\n")
        .write(".skillset/plugins/barn/skillset.yaml", "")
        .write(cache(project).resolve("tests/runs/damaged/report.json").toString(), "{");
    provider("mcp__stock__find", false, "lost");
    project.run("test", "live").assertExit(1);
    assertThat(proven()).isEqualTo("satisfied");

    project.write(".skillset/plugins/shed/skills/oil-hinge/SKILL.md", "Grease it.\n");
    build();
    assertThat(proven()).isEqualTo("stale");
    assertThat(project.run("status", "--activation").assertExit(0).err())
        .contains("warning", "`broken` proves nothing");
  }

  @Test
  void driftOfTheLiveOutputMakesAReceiptStaleButGroupWriteIsNoDrift() throws IOException {
    project.run("test").assertExit(0);
    Files.setAttribute(project.path("plugins/shed/claude/.mcp.json"), "unix:mode", 0664);
    project.run("status").assertExit(0);
    assertThat(proven()).isEqualTo("satisfied");
    project.write("plugins/shed/claude/.mcp.json", "{}");
    assertThat(project.run("status").assertExit(1).out())
        .contains("changed: plugins/shed/claude/.mcp.json");
    assertThat(states("claude")).startsWith("satisfied", "stale").endsWith("stale");
  }

  @Test
  void aRefusedCallAnotherServerAFailedTestAndAnAdHocRunProveNothing() {
    project.run("test", "--target", "claude", "--prompt", "Go").assertExit(0);
    provider("mcp__stock__find", true, "found");
    assertThat(project.run("test").assertExit(0).err())
        .contains("warning", "`stock` has no evidence", "no receipt");
    provider("mcp__plugin_other_stock__find", false, "found");
    assertThat(project.run("test", "--json").assertExit(0).json().at("/data/proofReceipts"))
        .isEmpty();
    provider("mcp__stock__find", false, "lost");
    assertThat(
            each(
                project.run("test", "--json").assertExit(1).json().at("/data/proofReceipts"),
                "outcome"))
        .containsExactly("failed");
    assertThat(proven()).isEqualTo("unverified");
  }

  @Test
  void anAmbiguousOrDisabledClaimStopsTheTestBeforeAnyLaunch() {
    project
        .write(".skillset/plugins/barn/skillset.yaml", "")
        .write(
            ".skillset/plugins/barn/.mcp.json", project.read(".skillset/plugins/shed/.mcp.json"));
    assertThat(declare(project, TEST.replace("[shed]", "true")).run("test").assertExit(1).err())
        .contains("ambiguous");
    assertThat(
            declare(project, TEST)
                .write(".skillset/plugins/shed/skillset.yaml", "claude: false")
                .run("test")
                .assertExit(1)
                .err())
        .contains("disabled for claude");
    assertThat(cache(project)).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          plugin:shed:stock: stock --key hunter2 - ✔ Connected      | satisfied satisfied satisfied   | ready_unverified
          stock: https://example.com (HTTP) - ! Needs authentication | satisfied blocked unverified    | blocked
          stock: run - ready - ✘ Failed to connect — closed         | satisfied unverified blocked    | blocked
          stock: stock - - Not checked (folder not trusted)         | satisfied unverified unverified | ready_unverified
          No MCP servers configured.                                | missing unverified unverified   | attention
          Something else entirely                                   | unverified unverified unverified | ready_unverified
          """)
  void theMiddleStagesComeFromClaudesListing(String listing, String stages, String summary) {
    project.write("listing", "Checking MCP server health…\n\n" + listing + "\n");
    assertThat(String.join(" ", states("claude").subList(2, 5))).isEqualTo(stages);
    assertThat(readiness().get("summary").asString()).isEqualTo(summary);
    assertThat(project.run("status", "--activation", "--json").assertExit(0).text())
        .doesNotContain("hunter2");
  }

  @Test
  void codexAndCursorHaveListingsOfTheirOwn() {
    var shim = "[ \"$1\" = --version ] && echo 1.2.3 || echo '%s'";
    project
        .program(
            "codex",
            shim.formatted(
                "[{\"name\": \"stock\", \"enabled\": true, \"auth_status\": \"unsupported\"}]"))
        .program("cursor-agent", shim.formatted("stock: ready"));
    assertThat(states("codex").subList(2, 5))
        .containsExactly("satisfied", "not_applicable", "unverified");
    assertThat(states("cursor").subList(2, 5)).containsOnly("satisfied");
  }

  @Test
  void cursorMayShowItsCallsAsBlocksOfMessages() {
    declare(project, TEST.replace("[claude]", "[cursor]"))
        .program("cursor-agent", "exec '" + project.bin().resolve("claude") + "' \"$@\"");
    assertThat(project.run("test", "--json").assertExit(0).json().at("/data/proofReceipts"))
        .hasSize(1);
    provider("mcp__stock__find", true, "found");
    assertThat(project.run("test", "--json").assertExit(0).json().at("/data/proofReceipts"))
        .isEmpty();
  }
}
