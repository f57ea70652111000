package dev.skillproof.check;

import static java.util.Objects.requireNonNullElse;

import dev.skillproof.io.text.Text;
import org.jspecify.annotations.Nullable;

/** Inclusive limits on a count. */
public record Bounds(@Nullable Long min, @Nullable Long max) {
  static final Bounds AT_LEAST_ONCE = new Bounds(1L, null);

  /** Either limit, or both, may be absent. */
  static Bounds read(Arguments arguments) {
    var min = arguments.optionalCount("min", 0);
    var max = arguments.optionalCount("max", 0);
    if (min != null && max != null && min > max) {
      arguments.refuse("cannot pass: `min` is above `max`", "swap them");
    }
    return new Bounds(min, max);
  }

  boolean isAbsent() {
    return min == null && max == null;
  }

  /** Refuses limits that every count meets. */
  Bounds limiting(Arguments arguments) {
    if (max == null && allow(0)) {
      arguments.refuse("has no bound, so it cannot fail", "give a `max`, or a `min` of 1 or more");
    }
    return this;
  }

  public boolean allow(long count) {
    return (min == null || count >= min) && (max == null || count <= max);
  }

  /** "at least 2 calls". */
  String describe(String noun) {
    if (max == null) {
      return "at least " + Text.count(requireNonNullElse(min, 0L), noun);
    }
    if (min == null) {
      return "at most " + Text.count(max, noun);
    }
    return (min.equals(max) ? "exactly " : min + " to ") + Text.count(max, noun);
  }
}
