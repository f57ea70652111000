package dev.skillproof.check;

import dev.skillproof.io.text.Text;

/** The number of the agent's turns is within bounds. */
public record TurnCount(Bounds bounds) implements Check {
  static final String TYPE = "turn.count";

  static Check read(Arguments arguments) {
    var bounds = Bounds.read(arguments);
    if (bounds.isAbsent()) {
      arguments.refuse("has no bound, so it cannot fail", "give `min`, `max` or both");
    }
    return new TurnCount(bounds);
  }

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public String label() {
    return bounds.describe("turn");
  }

  @Override
  public boolean claimsAbsence() {
    return bounds.max() != null;
  }

  @Override
  public Verdict judge(Observation observation) {
    int count = observation.evidence().agentTurns();
    var seen = Text.count(count, "turn");
    return bounds.allow(count)
        ? Verdict.passed("the agent took " + seen)
        : Verdict.failed("the agent took " + seen + ", not " + label(), seen);
  }
}
