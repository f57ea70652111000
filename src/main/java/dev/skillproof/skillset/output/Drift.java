package dev.skillproof.skillset.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.skillproof.io.document.Diagnostic;
import dev.skillproof.io.document.Diagnostics;
import dev.skillproof.io.document.Position;
import dev.skillproof.skillset.render.GeneratedFile;
import dev.skillproof.skillset.render.Notice;
import dev.skillproof.skillset.render.Rendering;
import dev.skillproof.skillset.source.Config;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A comparison of a rendering with the files on disk. Files in no lock are never part of it. */
public final class Drift {
  /** The whole picture in a word. */
  public enum State {
    CURRENT,
    /** Nothing was ever built here. */
    NO_OUTPUT_BASELINE,
    /** A build would mend it, and replace nothing that was written by hand. */
    SOURCE_AHEAD,
    OUTPUT_DIVERGED,
    BLOCKED;

    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  private final Path top;
  private final Rendering rendering;
  private final Disk disk;
  private final Ownership ownership;
  private final SortedMap<String, Claim> claimsAfter;
  private final Set<String> removed;
  private final Diagnostics blockers = new Diagnostics();
  private final List<Change> differences = new ArrayList<>();

  /** Some areas of the output in {@code top}. Throws {@link InvalidInput} for a damaged lock. */
  public static Drift of(Path top, Config config, Rendering rendering, Set<Area> areas)
      throws IOException {
    var drift = new Drift(top, config, rendering, areas);
    drift.survey();
    return drift;
  }

  private Drift(Path top, Config config, Rendering whole, Set<Area> areas) throws IOException {
    this.top = top;
    rendering =
        areas.equals(Area.ALL) ? whole : whole.only(file -> areas.contains(Area.of(file.unit())));
    disk = new Disk(top);
    ownership = new Ownership(top, config, disk);
    removed =
        ownership.claims().entrySet().stream()
            .filter(claim ->
                areas.contains(claim.getValue().area()) && whole.file(claim.getKey()).isEmpty())
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet());
    claimsAfter = new TreeMap<>(ownership.claims());
    claimsAfter.keySet().removeAll(removed);
  }

  private void survey() {
    var files = List.copyOf(rendering.files().values());
    differences.addAll(files.parallelStream().flatMap(file -> compare(file).stream()).toList());
    var claims = files.parallelStream().map(Claim::of).toList();
    for (int i = 0; i < files.size(); i++) {
      claimsAfter.put(files.get(i).path(), claims.get(i));
    }
    for (var path : removed) {
      differences.add(
          new Change(
              path,
              Change.Kind.REMOVED,
              disk.at(path) instanceof Disk.File found && !ownership.vouchesFor(path, found)));
    }
    // A lock that Skillset's locks stand in for is not expected to be up to date.
    if (!ownership.needsAdoption()
        && (ownership.lock().unfinished() || !ownership.lock().files().equals(claimsAfter))) {
      differences.add(
          new Change(
              Lock.FILE, ownership.hasOwnLock() ? Change.Kind.CHANGED : Change.Kind.ADDED, false));
    }
    differences.sort(Comparator.comparing(Change::path));
  }

  private Optional<Change> compare(GeneratedFile file) {
    var path = file.path();
    var absent =
        Optional.of(
            new Change(
                path,
                ownership.claims().containsKey(path) ? Change.Kind.MISSING : Change.Kind.ADDED,
                false));
    return switch (disk.at(path)) {
      case Disk.Absent _ -> absent;
      case Disk.File found -> compare(file, found);
      case Disk.Folder _ -> isEmptiedByRemovals(path) ? absent : blocked(file, path, "a folder");
      case Disk.Obstacle(var at, var what) ->
          removed.contains(at) && disk.at(at) instanceof Disk.File
              ? absent
              : blocked(file, at, what);
    };
  }

  private Optional<Change> compare(GeneratedFile file, Disk.File found) {
    var path = file.path();
    boolean sameMode = found.executable() == file.executable();
    boolean sameBytes = found.content().sameAs(file.content());
    if (sameBytes && sameMode) {
      return Optional.empty();
    }
    if (!sameBytes && !ownership.owns(file)) {
      return blocked(file, path, "a different file that no lock owns");
    }
    boolean reworded =
        sameMode
            && ownership.mayBeSkillsets(file)
            && Notice.sameButForWording(file.content().text(), found.content().text());
    boolean edited = ownership.owns(file) && !ownership.vouchesFor(path, found);
    return Optional.of(
        new Change(path, reworded ? Change.Kind.REWORDED : Change.Kind.CHANGED, edited));
  }

  private boolean isEmptiedByRemovals(String folder) {
    try (var entries = Files.walk(top.resolve(folder))) {
      return entries.allMatch(entry ->
          Files.isDirectory(entry, NOFOLLOW_LINKS)
              || (Files.isRegularFile(entry, NOFOLLOW_LINKS)
                  && removed.contains(top.relativize(entry).toString())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Optional<Change> blocked(GeneratedFile file, String at, String what) {
    blockers.add(
        Diagnostic.error(
                "output.blocked",
                Position.startOf(top.resolve(at)),
                at + " is " + what + ", and generated output has to go there")
            .withHint("move it away, or send the output elsewhere; nothing is written until then"));
    return Optional.of(new Change(file.path(), Change.Kind.CHANGED, false));
  }

  /** What has drifted, in path order. */
  public List<Change> changes() {
    return differences.stream().filter(change -> change.kind() != Change.Kind.REWORDED).toList();
  }

  /** What stands in the way of a build. */
  public List<Diagnostic> blockers() {
    return blockers.all();
  }

  /** Whether the output here is Skillset's, and has not been taken over. */
  public boolean needsAdoption() {
    return ownership.needsAdoption();
  }

  public boolean wasBuilt() {
    return ownership.wasBuilt();
  }

  /** The files that were compared. */
  public Rendering rendering() {
    return rendering;
  }

  public State state() {
    var changes = changes();
    if (blockers.errorCount() > 0) {
      return State.BLOCKED;
    }
    if (!wasBuilt() && !changes.isEmpty()) {
      return State.NO_OUTPUT_BASELINE;
    }
    return changes.isEmpty()
        ? State.CURRENT
        : changes.stream().anyMatch(Change::edited) ? State.OUTPUT_DIVERGED : State.SOURCE_AHEAD;
  }

  Path top() {
    return top;
  }

  Ownership ownership() {
    return ownership;
  }

  /** The changes, and the files that only differ by their notices. */
  List<Change> differences() {
    return differences;
  }

  /** What the lock claims once a build has mended this drift. */
  SortedMap<String, Claim> claimsAfter() {
    return claimsAfter;
  }
}
