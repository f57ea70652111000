package dev.skillproof.agent.scripted;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One answer of a model. */
public sealed interface Move {
  record Say(String text) implements Move {}

  /** Only the Responses protocol knows a {@code namespace}, and {@code args} that are free text. */
  record Call(@Nullable String namespace, String tool, JsonNode args) implements Move {}

  static Move call(String tool, JsonNode args) {
    return new Call(null, tool, args);
  }
}
