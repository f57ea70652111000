package dev.skillproof.plan;

import java.util.List;

/** Who answers the agent after the first turn. */
public sealed interface Conversation {
  /** The most turns that the agent takes. */
  int maxTurns();

  record Scripted(List<String> replies, int maxTurns) implements Conversation {
    public Scripted {
      replies = List.copyOf(replies);
    }
  }

  /**
   * {@code persona} is {@code cooperative}, {@code friction}, {@code adversarial}, or the author's
   * own words.
   */
  record Simulated(String goal, String persona, boolean allowMocks, int maxTurns)
      implements Conversation {}
}
