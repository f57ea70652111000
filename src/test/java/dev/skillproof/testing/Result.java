package dev.skillproof.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.io.document.Json;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What one invocation of skillproof gave. */
public record Result(int exit, String out, String err) {
  /** Standard output as JSON. */
  public JsonNode json() {
    return Json.MAPPER.readTree(out);
  }

  /** Both streams. */
  public String text() {
    return out + err;
  }

  public Result assertExit(int wanted) {
    assertThat(exit).as("exit code%n--- stdout%n%s%n--- stderr%n%s", out, err).isEqualTo(wanted);
    return this;
  }

  /** A trial of {@code run --json}. */
  public JsonNode trial(int index) {
    return json().get("trials").get(index);
  }

  /**
   * The outcome of each trial of {@code run --json}, with its failure class: "failed/assertion".
   */
  public List<String> outcomes() {
    return json()
        .get("trials")
        .valueStream()
        .map(trial ->
            trial.get("outcome").asString()
                + (trial.hasNonNull("failureClass")
                    ? "/" + trial.get("failureClass").asString()
                    : ""))
        .toList();
  }

  public Path trialFolder(int index) {
    return Path.of(json().get("dir").asString()).resolve(trial(index).get("dir").asString());
  }

  public JsonNode evidence(int index) {
    return Json.MAPPER.readTree(trialFolder(index).resolve("evidence.json"));
  }
}
