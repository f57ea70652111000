package dev.skillproof.check;

/** Nothing is there now, not even a broken link. */
public record FileAbsent(String path) implements WorldCheck {
  static final String TYPE = "file.absent";

  static Check read(Arguments arguments) {
    return new FileAbsent(arguments.path());
  }

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public String label() {
    return path + " is absent";
  }

  @Override
  public Verdict judge(Observation observation) {
    var entry = WorldEntry.at(observation.world(), path);
    return entry.kind() == WorldEntry.Kind.MISSING
        ? Verdict.passed(entry.describe() + entry.namesake())
        : Verdict.failed(path + " should be absent, but it " + entry.state(), entry.describe());
  }
}
