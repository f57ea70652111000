package dev.skillproof.check;

import dev.skillproof.js.JsError;
import dev.skillproof.js.JsRegex;
import java.util.stream.Stream;

/** The final answer matches a regular expression. */
public record OutputMatches(JsRegex regex) implements Check {
  static final String TYPE = "output.matches";

  static Check read(Arguments arguments) {
    return new OutputMatches(arguments.regex());
  }

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public String label() {
    return "the output matches " + regex;
  }

  @Override
  public Verdict judge(Observation observation) {
    return search("the output", observation.evidence().output(), regex);
  }

  static Verdict search(String subject, String text, JsRegex regex) {
    return regex.test(text)
        ? Verdict.passed(subject + " matches " + regex)
        : Verdict.failed(
            subject + " does not match " + regex + missingFlag(text, regex), Phrases.excerpt(text));
  }

  private static String missingFlag(String text, JsRegex regex) {
    try {
      return Stream.of("i", "m", "s")
          .filter(flag -> !regex.flags().contains(flag))
          .filter(flag -> regex.with(flag).test(text))
          .findFirst()
          .map(flag -> "; it would with the flag `" + flag + "`")
          .orElse("");
    } catch (JsError e) {
      return "";
    }
  }
}
