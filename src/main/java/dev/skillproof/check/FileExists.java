package dev.skillproof.check;

/** A readable file, or a folder, is there now. */
public record FileExists(String path) implements Check {
  static final String TYPE = "file.exists";

  static Check read(Arguments arguments) {
    return new FileExists(arguments.path());
  }

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public String label() {
    return path + " exists";
  }

  @Override
  public Verdict judge(Observation observation) {
    var entry = WorldEntry.at(observation.world(), path);
    return switch (entry.kind()) {
      case FILE, FOLDER -> Verdict.passed(label());
      case MISSING, UNUSABLE -> entry.failure();
    };
  }
}
