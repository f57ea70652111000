package dev.skillproof.io.tree;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * What stands below a folder at one moment, by relative path. Nothing is opened and no link is
 * followed, so pipes and loops are harmless, and a name need not be valid text.
 *
 * @param latestChange the newest change time among the entries
 */
record Snapshot(Map<Path, Entry> entries, long latestChange) {
  private static final int OWNER_LISTS = 0500;

  static Snapshot of(Path root) throws IOException {
    var entries = new HashMap<Path, Entry>();
    var top = Stat.of(root);
    if (!top.isFolder()) {
      throw new NotDirectoryException(root.toString());
    }
    walk(root, top, Path.of(""), entries);
    long latest = 0;
    for (var entry : entries.values()) {
      latest = entry.stat().isFile() ? Math.max(latest, entry.stat().changed()) : latest;
    }
    return new Snapshot(entries, latest);
  }

  private static void walk(Path folder, Stat stat, Path relative, Map<Path, Entry> entries)
      throws IOException {
    // A folder that was made unreadable must not hide what is in it.
    boolean closed = (stat.permissions() & OWNER_LISTS) != OWNER_LISTS;
    if (closed) {
      Files.setAttribute(folder, "unix:mode", stat.permissions() | OWNER_LISTS);
    }
    try (var children = Files.newDirectoryStream(folder)) {
      for (var child : children) {
        var path = relative.resolve(child.getFileName());
        var seen = Stat.of(child);
        entries.put(path, new Entry(seen, seen.isLink() ? Files.readSymbolicLink(child) : null));
        if (seen.isFolder()) {
          walk(child, seen, path, entries);
        }
      }
    } finally {
      if (closed) {
        Files.setAttribute(folder, "unix:mode", stat.permissions());
      }
    }
  }
}
