package dev.skillproof.check.assertion;

import dev.skillproof.check.Observation;
import dev.skillproof.check.Phrases;
import dev.skillproof.check.Verdict;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The output is JSON as a {@code whole}, or else holds a JSON object; of this shape, if one is
 * given.
 */
record HasJson(boolean whole, @Nullable JsonShape shape) implements Condition {
  @Override
  public String label() {
    return (whole ? "the output is JSON" : "the output contains a JSON object")
        + (shape == null ? "" : " that fits the schema");
  }

  @Override
  public Verdict judge(Observation observation) {
    var output = observation.evidence().output();
    var values =
        whole ? JsonText.parse(output).stream().toList() : JsonText.objects(output).orElse(null);
    if (values == null) {
      return Verdict.ungraded("the output has too many stray braces for `contains-json` to search");
    }
    if (values.isEmpty()) {
      return Verdict.failed(
          whole ? "the output is not JSON" : "the output contains no JSON object",
          Phrases.excerpt(output));
    }
    var misfits =
        shape == null
            ? List.<String>of()
            : values.stream().map(shape::misfit).flatMap(Optional::stream).toList();
    return misfits.size() < values.size()
        ? Verdict.passed(label())
        : Verdict.failed(
            "the output's JSON does not fit the schema: " + misfits.getFirst(),
            Phrases.excerpt(output));
  }
}
