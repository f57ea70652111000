package dev.skillproof.check.assertion;

import dev.skillproof.check.Check;
import dev.skillproof.check.Observation;
import dev.skillproof.check.Phrases;
import dev.skillproof.check.Verdict;
import dev.skillproof.js.JsError;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** One entry of {@code promptfoo.assert}. */
public final class Assertion implements Check {
  static final String NOT = "not-";

  private final JsonNode entry;
  private final Condition condition;

  Assertion(JsonNode entry, Condition condition) {
    this.entry = entry;
    this.condition = condition;
  }

  /** As written, for Promptfoo itself to judge, with the files it names made absolute. */
  public JsonNode entry() {
    return entry;
  }

  @Override
  public String type() {
    return entry.path("type").asString("").strip();
  }

  public boolean isNegated() {
    return type().startsWith(NOT);
  }

  @Override
  public String label() {
    return (isNegated() ? "not: " : "") + condition.label();
  }

  @Override
  public boolean claimsAbsence() {
    return isNegated() != condition.isCeiling() && !isWeightless();
  }

  @Override
  public Optional<String> statement() {
    return condition.statement();
  }

  private boolean isWeightless() {
    return entry.path("weight").asDouble(1) == 0;
  }

  @Override
  public Verdict judge(Observation observation) {
    var verdict = unweighted(observation);
    return isWeightless() && !verdict.isPass()
        ? Verdict.notApplicable(verdict.reason() + "; with weight 0 it does not count")
        : verdict;
  }

  private Verdict unweighted(Observation observation) {
    var output = Phrases.excerpt(observation.evidence().output());
    try {
      var verdict = condition.judge(observation);
      return switch (verdict.status()) {
        case PASSED -> isNegated() ? Verdict.failed(verdict.reason(), output) : verdict;
        case FAILED -> isNegated() ? Verdict.passed(verdict.reason()) : verdict;
        case UNTRUSTED, UNGRADED, NOT_APPLICABLE -> verdict;
      };
    } catch (JsError e) {
      return Verdict.failed(String.valueOf(e.getMessage()), output);
    }
  }

  @Override
  public String toString() {
    return entry.toString();
  }
}
