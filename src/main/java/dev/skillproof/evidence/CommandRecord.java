package dev.skillproof.evidence;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A process that skillproof ran for the trial: a setup command, the agent or a verifier. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record CommandRecord(
    String command,
    List<String> args,
    @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable Integer exitCode,
    @Nullable String stdout,
    @Nullable String stderr,
    long startedAt,
    long durationMs,
    @Nullable Integer turn) {
  /** How much of each stream is kept here. */
  public static final int STREAM_CHARACTERS = 4096;

  public CommandRecord {
    args = List.copyOf(args);
  }
}
