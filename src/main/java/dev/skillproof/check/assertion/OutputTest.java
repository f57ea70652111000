package dev.skillproof.check.assertion;

import dev.skillproof.check.Observation;
import dev.skillproof.check.Phrases;
import dev.skillproof.check.Verdict;
import dev.skillproof.io.text.Text;
import dev.skillproof.js.JsRegex;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/**
 * A test that the output either meets or does not.
 *
 * @param holds with {@code fails}, what is said of the output: "starts with", "does not start with"
 */
record OutputTest(String holds, String fails, String object, Predicate<String> test)
    implements Condition {
  static OutputTest startsWith(String prefix) {
    return new OutputTest(
        "starts with",
        "does not start with",
        Phrases.quote(prefix),
        output -> output.startsWith(prefix));
  }

  static OutputTest matches(JsRegex regex) {
    return new OutputTest("matches", "does not match", regex.toString(), regex::test);
  }

  static OutputTest is(String text) {
    return new OutputTest("is", "is not", Phrases.quote(text), text::equals);
  }

  static OutputTest is(JsonNode value) {
    return new OutputTest(
        "is",
        "is not",
        Text.clip(value.toString(), 300),
        output ->
            JsonText.parse(output)
                .filter(parsed -> value.equals(OutputTest::compare, parsed))
                .isPresent());
  }

  /** JavaScript has one kind of number, so 1 is 1.0. */
  private static int compare(JsonNode one, JsonNode other) {
    boolean same =
        (one.isNumber() && other.isNumber())
            ? one.asDouble() == other.asDouble()
            : one.equals(other);
    return same ? 0 : 1;
  }

  @Override
  public String label() {
    return "the output " + holds + " " + object;
  }

  @Override
  public Verdict judge(Observation observation) {
    var output = observation.evidence().output();
    return test.test(output)
        ? Verdict.passed(label())
        : Verdict.failed("the output " + fails + " " + object, Phrases.excerpt(output));
  }
}
