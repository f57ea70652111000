package dev.skillproof.check.assertion;

import static java.util.stream.Collectors.joining;

import dev.skillproof.check.Observation;
import dev.skillproof.check.Phrases;
import dev.skillproof.check.Verdict;
import java.util.List;
import java.util.Locale;

/** The output holds all, or any, of these texts. */
record Contains(List<String> texts, boolean all, boolean ignoreCase) implements Condition {
  @Override
  public String label() {
    return "the output contains "
        + quoted(texts, all ? " and " : " or ")
        + (ignoreCase ? " in any letter case" : "");
  }

  @Override
  public Verdict judge(Observation observation) {
    var output = observation.evidence().output();
    var searched = fold(output);
    var found = texts.stream().filter(text -> searched.contains(fold(text))).toList();
    var missing = texts.stream().filter(text -> !found.contains(text)).toList();
    return (all ? missing.isEmpty() : !found.isEmpty())
        ? Verdict.passed("the output contains " + quoted(found, " and "))
        : Verdict.failed(
            "the output does not contain "
                + quoted(missing, " or ")
                + Phrases.nearMiss(output, missing.getFirst()),
            Phrases.excerpt(output));
  }

  private String fold(String text) {
    return ignoreCase ? text.toLowerCase(Locale.ROOT) : text;
  }

  private static String quoted(List<String> texts, String between) {
    return texts.stream().map(Phrases::quote).collect(joining(between));
  }
}
