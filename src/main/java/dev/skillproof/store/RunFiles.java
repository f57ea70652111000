package dev.skillproof.store;

import dev.skillproof.io.document.InvalidInput;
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
    return inside(run, relative).filter(Files::isRegularFile);
  }

  static Optional<Path> inside(Path run, String relative) {
    try {
      var path = run.resolve(relative);
      return path.toRealPath().startsWith(run.toRealPath()) ? Optional.of(path) : Optional.empty();
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** For a file without which the run cannot be read. */
  static Path require(Path run, String relative) {
    return find(run, relative)
        .orElseThrow(() ->
            InvalidInput.usage(
                run.resolve(relative) + " is missing, or is reached by a link that leaves the run",
                "copy the run's whole folder again, with files in place of links"));
  }
}
