package dev.skillproof.check;

import java.util.List;

/** No call fits the selector. */
public record ToolNotCalled(Selector selector) implements Check {
  static final String TYPE = "tool.not_called";

  static Check read(Arguments arguments) {
    var selector = Selector.read(arguments.optional("tool"), arguments);
    if (selector.equals(Selector.ALL)) {
      arguments.refuse(
          "needs one of `tool`, `provider`, `server`, `args_match` and `ok`",
          "to rule out every call, write `tool.count: { max: 0 }`");
    }
    return new ToolNotCalled(selector);
  }

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public String label() {
    return "no call " + selector.describe();
  }

  @Override
  public boolean claimsAbsence() {
    return true;
  }

  @Override
  public List<String> toolsOf(String agent) {
    return selector.toolsOf(agent);
  }

  @Override
  public Verdict judge(Observation observation) {
    var calls = selector.select(observation.evidence());
    var seen = ToolNames.describe(calls);
    return calls.isEmpty()
        ? Verdict.passed("the agent made " + label())
        : Verdict.failed("the agent called " + seen, seen);
  }
}
