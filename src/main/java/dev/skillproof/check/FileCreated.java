package dev.skillproof.check;

import dev.skillproof.evidence.FileChange;

/** The agent made this file, or a file in this folder, and left it there. */
public record FileCreated(String path) implements Check {
  static final String TYPE = "file.created";

  static Check read(Arguments arguments) {
    return new FileCreated(arguments.scope());
  }

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public String label() {
    return path + " is created";
  }

  @Override
  public Verdict judge(Observation observation) {
    var entry = WorldEntry.at(observation.world(), path);
    if (entry.kind() == WorldEntry.Kind.UNUSABLE) {
      return entry.failure();
    }
    var changes = Changes.affecting(entry, observation.evidence());
    var created = changes.stream().filter(change -> creates(change, entry)).toList();
    if (created.stream().anyMatch(change -> !change.undone())) {
      return Verdict.passed("the agent " + Changes.describe(created));
    }
    String reason;
    if (!created.isEmpty()) {
      reason = path + " was created, but a later turn removed it";
    } else if (entry.kind() == WorldEntry.Kind.FILE) {
      reason = path + " is there, but the agent did not create it";
    } else if (entry.kind() == WorldEntry.Kind.FOLDER) {
      reason = "the agent created no file in " + path;
    } else {
      reason = path + " was not created" + entry.namesake();
    }
    return Verdict.failed(reason, Changes.describe(observation.evidence().filesWritten()));
  }

  /** A new link or file where a folder was wanted on the way to the path does not create it. */
  private boolean creates(FileChange change, WorldEntry entry) {
    return change.op() == FileChange.Op.CREATE
        && (WorldPath.covers(path, change.path())
            || (!entry.route().isEmpty()
                && WorldPath.covers(entry.route().getLast(), change.path())));
  }
}
