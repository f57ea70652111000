package dev.skillproof.check.assertion;

import dev.skillproof.check.Observation;
import dev.skillproof.check.Verdict;

/** An assertion that only Promptfoo itself can judge; {@code why} completes a sentence about it. */
record Unjudged(String type, String why) implements Condition {
  @Override
  public String label() {
    return "Promptfoo's " + type;
  }

  @Override
  public Verdict judge(Observation observation) {
    return Verdict.ungraded(
        "the `%s` assertion %s; `promptfoo eval` can judge it".formatted(type, why));
  }
}
