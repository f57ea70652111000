package dev.skillproof.check.assertion;

import dev.skillproof.check.Observation;
import dev.skillproof.check.Verdict;

/** The agent took at most this many milliseconds. */
record Latency(double threshold) implements Condition {
  @Override
  public String label() {
    return "at most " + (long) threshold + " ms";
  }

  @Override
  public boolean isCeiling() {
    return true;
  }

  @Override
  public Verdict judge(Observation observation) {
    long took = observation.evidence().run().durationMs();
    return took <= threshold
        ? Verdict.passed("the agent took " + took + " ms")
        : Verdict.failed(
            "the agent took " + took + " ms, over the threshold of " + (long) threshold,
            took + " ms");
  }
}
