package dev.skillproof.evidence;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The agent ran a command mock. {@code exitCode} is null where it never ended. */
public record MockCall(String name, List<String> args, int turn, @Nullable Integer exitCode) {
  public MockCall {
    args = List.copyOf(args);
  }
}
