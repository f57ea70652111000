package dev.skillproof.check;

import dev.skillproof.evidence.Turn;

/** The final answer holds this text. */
public record OutputContains(String text) implements Check {
  static final String TYPE = "output.contains";

  static Check read(Arguments arguments) {
    return new OutputContains(arguments.text());
  }

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public String label() {
    return "the output contains " + Phrases.quote(text);
  }

  @Override
  public Verdict judge(Observation observation) {
    var evidence = observation.evidence();
    var output = evidence.output();
    if (output.contains(text)) {
      return Verdict.passed(label());
    }
    boolean saidEarlier =
        evidence.turns().stream()
            .anyMatch(turn -> turn.role() == Turn.Role.AGENT && turn.text().contains(text));
    return Verdict.failed(
        "the output does not contain "
            + Phrases.quote(text)
            + (saidEarlier
                ? "; an earlier turn's answer does, but only the last counts"
                : Phrases.nearMiss(output, text)),
        Phrases.excerpt(output));
  }
}
