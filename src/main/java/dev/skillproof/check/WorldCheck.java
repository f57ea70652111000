package dev.skillproof.check;

/** A check that looks at the World as the agent left it. */
interface WorldCheck extends Check {
  @Override
  default boolean needsWorld() {
    return true;
  }
}
