package dev.skillproof.skillset.output;

import dev.skillproof.io.tree.Stat;
import dev.skillproof.skillset.source.Content;
import dev.skillproof.skillset.source.RelativePath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Looks at what stands at output paths. It never follows a link, and looks at each folder once. */
final class Disk {
  sealed interface Entry {}

  /** {@code from} is the highest part of the path that does not exist. */
  record Absent(String from) implements Entry {}

  record File(Content content, boolean executable) implements Entry {
    String stamp() {
      return Claim.stamp(content, executable);
    }
  }

  record Folder() implements Entry {}

  /** What stands at {@code path}, the path asked for or one above it, is of no use there. */
  record Obstacle(String path, String what) implements Entry {}

  private final Path top;
  private final Map<String, Entry> folders = new ConcurrentHashMap<>();

  Disk(Path top) {
    this.top = top;
    folders.put("", new Folder());
  }

  Entry at(String path) {
    var above = above(path);
    if (!(above instanceof Folder)) {
      return above;
    }
    try {
      var location = top.resolve(path);
      var stat = Stat.of(location);
      if (stat.isFile()) {
        return new File(Content.read(location, stat.size()), stat.isExecutable());
      }
      return stat.isFolder()
          ? new Folder()
          : new Obstacle(path, stat.isLink() ? "a symbolic link" : "a special file");
    } catch (NoSuchFileException e) {
      return new Absent(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What stands where the folder of this file should be. */
  Entry above(String file) {
    var path = RelativePath.parent(file);
    var known = folders.get(path);
    if (known == null) {
      var found = at(path);
      known = found instanceof File ? new Obstacle(path, "a file") : found;
      folders.put(path, known);
    }
    return known;
  }
}
