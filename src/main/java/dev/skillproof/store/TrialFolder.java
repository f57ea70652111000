package dev.skillproof.store;

import dev.skillproof.evidence.Evidence;
import dev.skillproof.evidence.FileChange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** The files of one stored trial. A trial that never started has only its result. */
public record TrialFolder(Path dir) {
  static final String RESULT = "result.json";
  public static final String EVIDENCE = "evidence.json";
  public static final String STREAM = "stream.jsonl";
  public static final String STDERR = "stderr.txt";
  public static final String PROMPT = "prompt.md";
  public static final String MOCKS = "mock-services.json";
  public static final String JUDGE = "judge.md";
  public static final String BEFORE = "changes/before";
  public static final String AFTER = "changes/after";

  public Optional<Evidence> evidence() {
    var file = dir.resolve(EVIDENCE);
    return Files.isRegularFile(file)
        ? Optional.of(Stored.read(file, "schemaVersion", Evidence.FORMAT, Evidence.class))
        : Optional.empty();
  }

  /** A changed file as the agent found it. There is none for a new file or a link. */
  public Optional<Path> before(FileChange change) {
    return kept(BEFORE, change);
  }

  /** A changed file as the agent left it. There is none for a deleted file or a link. */
  public Optional<Path> after(FileChange change) {
    return kept(AFTER, change);
  }

  /** A run may come from elsewhere, so nothing in it may lead a reader outside it. */
  private Optional<Path> kept(String side, FileChange change) {
    try {
      var file = dir.resolve(side).resolve(change.path()).toRealPath();
      return Files.isRegularFile(file) && file.startsWith(dir.toRealPath().resolve(side))
          ? Optional.of(file)
          : Optional.empty();
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }
}
