package dev.skillproof.io.tree;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Tells how a folder has come to differ from a moment in the past.
 *
 * <p>Nothing is hashed. The change time, which no program can set back, picks the files that may
 * differ, and those are compared with their earlier content: the file they were copied from, or
 * else a copy put aside.
 */
public final class Watch {
  private final Path root;
  private final Snapshot start;
  private final Map<Path, Tree.File> originals;

  private Watch(Path root, Snapshot start, Map<Path, Tree.File> originals) {
    this.root = root;
    this.start = start;
    this.originals = originals;
  }

  /**
   * Starts watching now.
   *
   * @param copied by relative path, where the files that were just copied in came from
   * @param aside a folder, made if needed, for the content of all other files
   */
  public static Watch start(Path root, Map<Path, Tree.File> copied, Path aside) throws IOException {
    return new Watch(root, new Snapshot(Map.of(), 0), Map.of()).restart(copied, aside);
  }

  /** A second watch from now on, which shares what this one knows of unchanged files. */
  public Watch restart(Map<Path, Tree.File> copied, Path aside) throws IOException {
    var now = Snapshot.of(root);
    var known = HashMap.<Path, Tree.File>newHashMap(now.entries().size());
    for (var each : now.entries().entrySet()) {
      var path = each.getKey();
      if (each.getValue().stat().isFile()) {
        var original = copied.get(path);
        if (original == null) {
          original =
              isSame(path, start.entries().get(path), each.getValue())
                  ? originals.get(path)
                  : putAside(path, aside);
        }
        if (original != null) {
          known.put(path, original);
        }
      }
    }
    return new Watch(root, now, known);
  }

  private Tree.@Nullable File putAside(Path path, Path aside) throws IOException {
    var source = root.resolve(path);
    if (!Files.isReadable(source)) {
      return null;
    }
    var copy =
        Files.createDirectories(aside)
            .resolve(Long.toHexString(ThreadLocalRandom.current().nextLong()));
    return new Tree.File(path, Files.copy(source, copy), Stat.of(copy));
  }

  /**
   * Every difference in kind, mode, content or link target, parents first. A new time alone is
   * none.
   */
  public List<Difference> differences() throws IOException {
    var now = Snapshot.of(root).entries();
    var found = new ArrayList<Difference>();
    for (var each : now.entrySet()) {
      var before = start.entries().get(each.getKey());
      if (!isSame(each.getKey(), before, each.getValue())) {
        found.add(new Difference(each.getKey(), before, each.getValue(), earlier(each.getKey())));
      }
    }
    start
        .entries()
        .forEach((path, before) -> {
          if (!now.containsKey(path)) {
            found.add(new Difference(path, before, null, earlier(path)));
          }
        });
    found.sort(Comparator.comparing(Difference::path));
    return found;
  }

  private boolean isSame(Path path, @Nullable Entry before, Entry after) throws IOException {
    if (before == null || before.stat().mode() != after.stat().mode()) {
      return false;
    }
    if (!after.stat().isFile()) {
      return Objects.equals(before.target(), after.target());
    }
    boolean untouched = before.stat().equals(after.stat());
    // A write in the same tick of the file system's clock as the start leaves the same change time.
    if (untouched && before.stat().changed() < start.latestChange()) {
      return true;
    }
    var earlier = earlier(path);
    if (earlier == null || !Files.isReadable(root.resolve(path))) {
      return untouched;
    }
    return before.stat().size() == after.stat().size()
        && Files.mismatch(earlier, root.resolve(path)) < 0;
  }

  /** Null too where the original has itself been changed since. */
  private @Nullable Path earlier(Path path) {
    var original = originals.get(path);
    return original != null && original.isAsListed() ? original.source() : null;
  }
}
