package dev.skillproof.format.evals;

import dev.skillproof.check.Check;
import dev.skillproof.check.Observation;
import dev.skillproof.check.Verdict;

/**
 * Stands for something that a case asks and nobody can answer, so that its trial is never a pass.
 */
record Unjudgeable(String type, String label, String reason) implements Check {
  @Override
  public Verdict judge(Observation observation) {
    return Verdict.ungraded(reason);
  }
}
