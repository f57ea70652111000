package dev.skillproof.skillset.tests;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The answer to one of a test's checks. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record CheckOutcome(
    String kind, boolean ok, @Nullable String path, @Nullable String detail) {

  /** It passed where there is no problem. */
  static CheckOutcome of(String kind, @Nullable String path, Optional<String> problem) {
    return new CheckOutcome(kind, problem.isEmpty(), path, problem.orElse(null));
  }

  public String label() {
    return path == null ? kind : kind + " " + path;
  }

  /** A line of a report. */
  String describe() {
    return (ok ? "pass: " : "fail: ") + label() + (detail == null ? "" : " (" + detail + ")");
  }
}
