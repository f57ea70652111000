package dev.skillproof.evidence;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Why a trial failed (the first two) or errored (the rest). */
public enum FailureClass {
  ASSERTION,
  EVIDENCE,
  RENDER,
  BINARY,
  SETUP,
  AUTH,
  TIMEOUT,
  CANCELLED,
  RUNTIME;

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
