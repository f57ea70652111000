package dev.skillproof.check;

import java.util.List;

/** Some call fits the selector. */
public record ToolCalled(Selector selector) implements Check {
  static final String TYPE = "tool.called";

  static Check read(Arguments arguments) {
    return new ToolCalled(Selector.read(arguments.required("tool"), arguments));
  }

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public String label() {
    return "a call " + selector.describe();
  }

  @Override
  public List<String> toolsOf(String agent) {
    return selector.toolsOf(agent);
  }

  @Override
  public Verdict judge(Observation observation) {
    var calls = selector.select(observation.evidence());
    return calls.isEmpty()
        ? selector.tooFew("the agent made no call " + selector.describe(), observation.evidence())
        : Verdict.passed("the agent called " + ToolNames.describe(calls.subList(0, 1)));
  }
}
