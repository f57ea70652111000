package dev.skillproof.check.assertion;

import dev.skillproof.check.Observation;
import dev.skillproof.check.Verdict;
import java.math.BigDecimal;

/** The agent reported a cost of at most this many dollars. */
record Cost(double threshold) implements Condition {
  @Override
  public String label() {
    return "a cost of at most " + dollars(threshold);
  }

  @Override
  public boolean isCeiling() {
    return true;
  }

  @Override
  public Verdict judge(Observation observation) {
    var evidence = observation.evidence();
    var usage = evidence.usage();
    var cost = usage == null || evidence.runtime().scripted() ? null : usage.costUsd();
    if (cost == null) {
      return Verdict.ungraded(
          "the `cost` assertion needs a real cost, and this trial reported none");
    }
    return cost <= threshold
        ? Verdict.passed("the trial cost " + dollars(cost))
        : Verdict.failed(
            "the trial cost " + dollars(cost) + ", over the threshold of " + dollars(threshold),
            dollars(cost));
  }

  private static String dollars(double amount) {
    return "$" + BigDecimal.valueOf(amount).stripTrailingZeros().toPlainString();
  }
}
