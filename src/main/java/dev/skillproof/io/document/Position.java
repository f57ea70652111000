package dev.skillproof.io.document;

import java.nio.file.Path;

/** A place in a file. Lines and columns count from 1. */
public record Position(Path file, int line, int column) {
  public static Position startOf(Path file) {
    return new Position(file, 1, 1);
  }

  /** {@code file:line:column}, with the file relative to {@code base} where it lies below it. */
  public String describe(Path base) {
    return (file.startsWith(base) && !file.equals(base) ? base.relativize(file) : file)
        + ":"
        + line
        + ":"
        + column;
  }
}
