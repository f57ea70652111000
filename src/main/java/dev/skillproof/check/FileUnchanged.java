package dev.skillproof.check;

/** The agent did not touch this file, or anything in this folder, in any turn. */
public record FileUnchanged(String path) implements Check {
  static final String TYPE = "file.unchanged";

  static Check read(Arguments arguments) {
    return new FileUnchanged(arguments.scope());
  }

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public String label() {
    return path + " is unchanged";
  }

  @Override
  public boolean claimsAbsence() {
    return true;
  }

  @Override
  public Verdict judge(Observation observation) {
    var entry = WorldEntry.at(observation.world(), path);
    var changes = Changes.affecting(entry, observation.evidence());
    if (!changes.isEmpty()) {
      var seen = Changes.describe(changes);
      return Verdict.failed(path + " changed: the agent " + seen, seen);
    }
    return entry.kind() == WorldEntry.Kind.MISSING
        ? entry.neverThere(path + " never existed, and was not created")
        : Verdict.passed(label());
  }
}
