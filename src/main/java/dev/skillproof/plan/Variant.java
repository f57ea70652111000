package dev.skillproof.plan;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Which side of a comparison a trial is on. */
public enum Variant {
  SKILL,
  BASELINE;

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
