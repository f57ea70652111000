package dev.skillproof.io.text;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Puts file-system exceptions, whose own message is often a bare path, into words. */
public final class FileErrors {
  private FileErrors() {}

  /** The file, where the exception names one, and what went wrong with it. */
  public static String describe(IOException error) {
    return error instanceof FileSystemException named && named.getFile() != null
        ? named.getFile() + ": " + reason(error)
        : reason(error);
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
