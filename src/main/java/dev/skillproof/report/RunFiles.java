package dev.skillproof.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** Finds files in a run folder, which may have come from elsewhere and hold links that lead out. */
public final class RunFiles {
  private RunFiles() {}

  /** The regular file at {@code relative}, if that is in the run once every link is followed. */
  public static Optional<Path> find(Path run, String relative) {
    try {
      var file = run.resolve(relative).toRealPath();
      return Files.isRegularFile(file) && file.startsWith(run.toRealPath())
          ? Optional.of(file)
          : Optional.empty();
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }
}
