package dev.skillproof.check;

/** Nothing is there now, not even a broken link. */
public record FileAbsent(String path) implements Check {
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
  public boolean claimsAbsence() {
    return true;
  }

  @Override
  public Verdict judge(Observation observation) {
    var entry = WorldEntry.at(observation.world(), path);
    if (entry.kind() != WorldEntry.Kind.MISSING) {
      return Verdict.failed(path + " should be absent, but it " + entry.state(), entry.describe());
    }
    return observation.evidence().filesWritten().stream()
            .anyMatch(change -> WorldPath.covers(path, change.path()))
        ? Verdict.passed(entry.describe())
        : entry.neverThere(entry.describe());
  }
}
