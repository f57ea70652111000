package dev.skillproof.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.skillproof.io.document.Json;
import dev.skillproof.testing.Project;
import dev.skillproof.testing.Repo;
import dev.skillproof.testing.StoredRun;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class RunSchemaTest {
  /**
   * The published schema lets fields be added; closed, it also shows that none goes undescribed.
   */
  private static List<String> violations(JsonNode report) {
    var schema = Json.MAPPER.readTree(Repo.ROOT.resolve("schema/run.schema.json"));
    close(schema);
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
        .getSchema(schema)
        .validate(report)
        .stream()
        .map(Object::toString)
        .toList();
  }

  private static void close(JsonNode schema) {
    schema.forEach(RunSchemaTest::close);
    if (schema instanceof ObjectNode object && object.has("properties")) {
      object.put("additionalProperties", false);
    }
  }

  @Test
  void describesEveryFieldOfARealRun(@TempDir Path folder) {
    var project =
        new Project(folder)
            .skill("notes")
            .program(
                "claude",
                """
                echo '{"type":"result","subtype":"success","is_error":false,"result":"yes","total_cost_usd":0.01,"usage":{"input_tokens":10,"output_tokens":5}}'
                """)
            .write(
                "tests.yaml",
                """
                skill: skills/notes
                tests:
                  - {prompt: one, expect: [{output.contains: {text: "yes"}}], script: [{say: "yes"}]}
                  - {prompt: two, expect: [{output.contains: {text: "no"}}]}
                """);
    var result =
        project
            .run(
                "run",
                "tests.yaml",
                "--agent",
                "claude-code",
                "--agent",
                "script",
                "--baseline",
                "none",
                "--repeat",
                "1",
                "--shard",
                "1/1",
                "--json")
            .assertExit(1);
    assertThat(result.outcomes()).contains("passed", "failed/assertion", "skipped");
    assertThat(result.json().at("/comparisons/0/tokens/skill").asInt()).isEqualTo(15);
    assertThat(result.json().propertyNames()).startsWith("format");
    assertThat(violations(result.json())).isEmpty();

    var wrong = result.json();
    ((ObjectNode) wrong.at("/trials/0")).put("outcome", "fine");
    assertThat(violations(wrong)).hasSize(1);
  }

  @Test
  void describesEveryOutcomeAVerdictAndTriggers(@TempDir Path folder) {
    var run =
        new StoredRun()
            .pairs(6, "f", "p")
            .skill("query", "pfvteus")
            .each(trial -> trial.put("shouldTrigger", true));
    assertThat(violations(run.show(new Project(folder), "--json").json())).isEmpty();
  }
}
