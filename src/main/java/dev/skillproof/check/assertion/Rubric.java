package dev.skillproof.check.assertion;

import dev.skillproof.check.Expectation;
import dev.skillproof.check.Observation;
import dev.skillproof.check.Phrases;
import dev.skillproof.check.Verdict;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The judge finds that the output meets a rubric, with at least this score if one is given. */
record Rubric(String text, @Nullable Double threshold) implements Condition {
  @Override
  public String label() {
    return text;
  }

  @Override
  public Optional<String> statement() {
    return Optional.of(text);
  }

  @Override
  public Verdict judge(Observation observation) {
    if (observation.grader() == null) {
      return Verdict.ungraded(
          "the `llm-rubric` "
              + Phrases.quote(text)
              + " needs a model to grade it; give one with --judge");
    }
    var verdict =
        new Expectation(text)
            .judge(
                observation,
                grade -> grade.passed() && (threshold == null || grade.score() >= threshold));
    return verdict.isPass() || threshold == null
        ? verdict
        : Verdict.failed(
            verdict.reason(), verdict.seen() + ", against a threshold of " + threshold);
  }
}
