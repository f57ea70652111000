package dev.skillproof.check;

import dev.skillproof.evidence.Failure;
import java.util.List;

/** A model that says whether statements hold of a trial. */
@FunctionalInterface
public interface Grader {
  /** {@code score} is from 0 to 1. */
  record Grade(boolean passed, double score, String reason) {}

  /** The judge gave no usable answer, which errors the trial. */
  final class Unavailable extends RuntimeException {
    private final Failure failure;

    public Unavailable(Failure failure) {
      super(failure.message(), null, false, false);
      this.failure = failure;
    }

    public Failure failure() {
      return failure;
    }
  }

  /** One grade for each statement, in order, or else {@link Unavailable}. */
  List<Grade> grade(List<String> statements);
}
