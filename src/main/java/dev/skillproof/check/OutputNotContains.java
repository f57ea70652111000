package dev.skillproof.check;

/** The final answer does not hold this text. */
public record OutputNotContains(String text) implements Check {
  static final String TYPE = "output.not_contains";

  static Check read(Arguments arguments) {
    return new OutputNotContains(arguments.text());
  }

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public String label() {
    return "the output does not contain " + Phrases.quote(text);
  }

  @Override
  public boolean claimsAbsence() {
    return true;
  }

  @Override
  public Verdict judge(Observation observation) {
    var output = observation.evidence().output();
    int index = output.indexOf(text);
    return index < 0
        ? Verdict.passed(label())
        : Verdict.failed(
            "the output contains " + Phrases.quote(text), Phrases.around(output, index));
  }
}
