package dev.skillproof.testing;

import dev.skillproof.io.document.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A run folder with chosen results, for mixes of outcomes that a real run would take long to give.
 */
public final class StoredRun {
  private static final Map<Character, String> OUTCOMES =
      Map.of(
          'p',
          "passed",
          'f',
          "failed/assertion",
          'v',
          "failed/evidence",
          't',
          "errored/timeout",
          'e',
          "errored/auth",
          'u',
          "ungraded",
          's',
          "skipped");

  private final ObjectNode report =
      Json.object()
          .put("format", "skillproof.run/1")
          .put("runId", "stored")
          .put("state", "completed")
          .put("startedAt", "2020-01-01T00:00:00Z")
          .put("endedAt", "2020-01-01T00:01:00Z");
  private final ArrayNode trials = report.putArray("trials");
  private List<ObjectNode> latest = List.of();

  public StoredRun() {
    report.putArray("notes");
    gate(false, false);
  }

  public StoredRun gate(boolean allowIncomplete, boolean requireBetter) {
    report
        .putObject("gate")
        .put("allowIncomplete", allowIncomplete)
        .put("requireBetter", requireBetter);
    return this;
  }

  /**
   * A case's trials, a letter each: passed, failed, (v) untrusted evidence, timed out, errored,
   * ungraded or skipped.
   */
  public StoredRun skill(String title, String outcomes) {
    return add(title, "skill", outcomes);
  }

  public StoredRun baseline(String title, String outcomes) {
    return add(title, "baseline", outcomes);
  }

  /** So many more cases, each with these outcomes on the two sides. */
  public StoredRun pairs(int count, String baseline, String skill) {
    for (int i = 0; i < count; i++) {
      var title = "case " + trials.size();
      skill(title, skill).baseline(title, baseline);
    }
    return this;
  }

  /** Edits the trials that were added last. */
  public StoredRun each(Consumer<ObjectNode> edit) {
    latest.forEach(edit);
    return this;
  }

  public StoredRun edit(Consumer<ObjectNode> edit) {
    edit.accept(report);
    return this;
  }

  private StoredRun add(String title, String variant, String outcomes) {
    latest = new ArrayList<>();
    for (int i = 0; i < outcomes.length(); i++) {
      char letter = outcomes.charAt(i);
      var outcome = OUTCOMES.get(letter).split("/", 2);
      int index = trials.size();
      var trial =
          trials
              .addObject()
              .put("id", "t" + index)
              .put("index", index)
              .put("file", "tests.yaml")
              .put("line", 3)
              .put("case", title)
              .put("caseId", title)
              .put("mode", "behavior")
              .put("agent", "codex")
              .put("agentLabel", "codex")
              .put("variant", variant)
              .put("repeat", latest.size() + 1)
              .put("outcome", outcome[0])
              .put("failureClass", outcome.length > 1 ? outcome[1] : null)
              .put("message", letter == 'p' ? null : "it is " + outcome[0])
              .put("durationMs", 1000)
              .put("rerun", "skillproof run")
              .put("dir", "trials/t" + index);
      trial.putArray("checks");
      trial.putArray("notes");
      latest.add(trial);
    }
    return this;
  }

  public void writeTo(Project project, String folder) {
    report.put("planned", report.path("planned").asInt(trials.size()));
    project.write(
        folder + "/report.json",
        Json.MAPPER.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(report));
  }

  /** Writes it to the folder {@code stored}, and runs {@code show} on that. */
  public Result show(Project project, String... flags) {
    writeTo(project, "stored");
    return project
        .run(Stream.concat(Stream.of("show", "stored"), Stream.of(flags)).toArray(String[]::new))
        .assertExit(0);
  }
}
