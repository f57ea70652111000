package dev.skillproof.io.text;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;

/** Puts file-system exceptions, whose own message is often a bare path, into words. */
public final class FileErrors {
  private static final int LONGEST_PATH = 400;

  private FileErrors() {}

  /** The file, where the exception names one, and what went wrong with it. */
  public static String describe(IOException error) {
    if (!(error instanceof FileSystemException named) || named.getFile() == null) {
      return reason(error);
    }
    // A copy or a move does not say which of its two ends failed.
    var other =
        named.getOtherFile() == null ? "" : " → " + Text.clip(named.getOtherFile(), LONGEST_PATH);
    return Text.clip(named.getFile(), LONGEST_PATH) + other + ": " + reason(error);
  }

  /** A failed write names no file. This gives it the one that was being written. */
  public static IOException about(Path file, IOException error) {
    return error instanceof FileSystemException
        ? error
        : (IOException)
            new FileSystemException(file.toString(), null, reason(error)).initCause(error);
  }

  public static String reason(IOException error) {
    return switch (error) {
      case NoSuchFileException _ -> "no such file or folder";
      case AccessDeniedException _ -> "permission denied";
      case FileAlreadyExistsException _ -> "it already exists";
      case DirectoryNotEmptyException _ -> "the folder is not empty";
      case NotDirectoryException _ -> "not a folder";
      case FileSystemException other -> requireNonNullElse(other.getReason(), "cannot be used");
      default -> requireNonNullElse(error.getMessage(), error.getClass().getSimpleName());
    };
  }
}
