package dev.skillproof.io.tree;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Deletes trees. */
public final class Removal {
  private Removal() {}

  /** Deletes whatever is at {@code path}, never following a link, and read-only folders too. */
  public static void remove(Path path) throws IOException {
    try {
      Files.deleteIfExists(path);
    } catch (DirectoryNotEmptyException e) {
      Files.setAttribute(path, "unix:mode", 0700);
      try (var children = Files.newDirectoryStream(path)) {
        for (var child : children) {
          remove(child);
        }
      }
      Files.deleteIfExists(path);
    }
  }
}
