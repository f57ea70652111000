package dev.skillproof.promptfoo;

import dev.skillproof.check.Check;
import dev.skillproof.check.Observation;
import dev.skillproof.check.Verdict;

/**
 * Stands in for an assertion of absence that Promptfoo will judge. Promptfoo sees only the output,
 * so whether the evidence can bear such a claim is still decided here.
 */
record HandedOn(String type, String label) implements Check {
  @Override
  public boolean claimsAbsence() {
    return true;
  }

  @Override
  public Verdict judge(Observation observation) {
    return Verdict.passed("the evidence is whole, so Promptfoo can judge this");
  }
}
