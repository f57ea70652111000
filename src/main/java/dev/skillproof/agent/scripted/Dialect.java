package dev.skillproof.agent.scripted;

import dev.skillproof.script.Step;
import java.util.Optional;

/** How a model that works through one CLI would take each step. */
public interface Dialect {
  /** Asked as the step falls due, so the World is as the earlier steps left it. */
  Move moveFor(Step action);

  /** Whether the CLI told the model of this skill, without which no model could choose it. */
  boolean offers(String request, String skill);

  /** What is still to do for the previous step, such as waiting for its command. */
  default Optional<Move> followUp(String request) {
    return Optional.empty();
  }
}
