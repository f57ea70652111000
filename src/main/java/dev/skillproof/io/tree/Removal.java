package dev.skillproof.io.tree;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;

/** Deletes trees. */
public final class Removal {
  private static final int LONGEST_DESCENT = 400;

  private Removal() {}

  /** Deletes whatever is at {@code path}, never following a link, and read-only folders too. */
  public static void remove(Path path) throws IOException {
    remove(path, path);
  }

  private static void remove(Path path, Path top) throws IOException {
    while (!tryDelete(path)) {
      Files.setAttribute(path, "unix:mode", 0700);
      // The system refuses very long paths, so a very deep folder is brought up to the top first.
      if (path.toString().length() - top.toString().length() > LONGEST_DESCENT) {
        Files.move(path, top.resolve(Long.toHexString(ThreadLocalRandom.current().nextLong())));
      } else {
        for (var child : Tree.children(path)) {
          remove(child, top);
        }
      }
    }
  }

  private static boolean tryDelete(Path path) throws IOException {
    try {
      Files.deleteIfExists(path);
      return true;
    } catch (DirectoryNotEmptyException e) {
      return false;
    }
  }
}
