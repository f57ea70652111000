package dev.skillproof.conversation;

import dev.skillproof.evidence.Failure;
import dev.skillproof.evidence.Usage;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who answers the agent. */
public interface User extends AutoCloseable {
  /** What the user does after an answer of the agent's. */
  sealed interface Move {}

  record Says(String text) implements Move {}

  record Leaves() implements Move {}

  /** The model that plays the user could not be heard. */
  record Fails(Failure failure) implements Move {}

  Move answer(String agentSaid) throws IOException;

  /** What playing the user cost; null where that is nothing, or unknown. */
  default @Nullable Usage usage() {
    return null;
  }

  @Override
  default void close() {}

  /** Says these things in turn, whatever the agent says, and then leaves. */
  static User saying(List<String> replies) {
    var left = replies.iterator();
    return _ -> left.hasNext() ? new Says(left.next()) : new Leaves();
  }
}
