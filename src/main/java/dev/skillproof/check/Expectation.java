package dev.skillproof.check;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A statement about the trial, which a model grades. */
public record Expectation(String text) implements Check {
  @Override
  public String type() {
    return "expectation";
  }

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
    return judge(observation, Grader.Grade::passed);
  }

  /** With the caller's own idea of which grade is good enough. */
  public Verdict judge(Observation observation, Predicate<Grader.Grade> good) {
    var grader = observation.grader();
    if (grader == null) {
      return Verdict.ungraded(
          Phrases.quote(text) + " needs a model to grade it; give one with --judge");
    }
    var grade = grader.grade(List.of(text)).getFirst();
    return good.test(grade)
        ? Verdict.passed(grade.reason())
        : Verdict.failed(grade.reason(), "the judge's score of " + grade.score());
  }
}
