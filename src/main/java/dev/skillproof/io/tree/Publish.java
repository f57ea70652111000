package dev.skillproof.io.tree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;

/** The one way to put a file or folder where others may read it: whole, or not at all. */
public final class Publish {
  private static final String DRAFT = ".skillproof-draft-";

  /** Writes a file's content. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Fills a new, empty folder. */
  @FunctionalInterface
  public interface Filling {
    void fill(Path folder) throws IOException;
  }

  private Publish() {}

  public static void file(Path target, String text) throws IOException {
    file(target, out -> out.write(text.getBytes(UTF_8)));
  }

  public static void file(Path target, Content content) throws IOException {
    file(target, false, content);
  }

  /** Replaces {@code target} in one step, making its parents if need be. */
  public static void file(Path target, boolean executable, Content content) throws IOException {
    var draft = draftBeside(target);
    try {
      try (var out =
          new BufferedOutputStream(Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW))) {
        content.writeTo(out);
      }
      if (executable) {
        Files.setAttribute(draft, "unix:mode", 0755);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException | RuntimeException e) {
      Files.deleteIfExists(draft);
      throw e;
    }
  }

  /**
   * Makes {@code target}, which must not hold anything yet, appear with all its content at once.
   */
  public static void folder(Path target, Filling filling) throws IOException {
    var draft = Files.createDirectory(draftBeside(target));
    try {
      filling.fill(draft);
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException | RuntimeException e) {
      Removal.remove(draft);
      throw e;
    }
  }

  /** Whether this is work in progress, or what a killed process left of it. */
  public static boolean isDraft(Path path) {
    return String.valueOf(path.getFileName()).startsWith(DRAFT);
  }

  private static Path draftBeside(Path target) throws IOException {
    var parent = requireNonNull(target.toAbsolutePath().getParent());
    if (!Files.isDirectory(parent)) {
      Files.createDirectories(parent);
    }
    return parent.resolve(DRAFT + Long.toHexString(ThreadLocalRandom.current().nextLong()));
  }
}
