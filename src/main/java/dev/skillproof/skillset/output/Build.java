package dev.skillproof.skillset.output;

import dev.skillproof.io.document.Diagnostic;
import dev.skillproof.io.document.Diagnostics;
import dev.skillproof.io.document.Position;
import dev.skillproof.skillset.render.Renderer;
import dev.skillproof.skillset.render.Rendering;
import dev.skillproof.skillset.source.Config;
import dev.skillproof.skillset.source.Workspace;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * A workspace compiled, and ready to be compared with a folder or written into it.
 *
 * @param top the workspace's root, or the folder that stands in for it in an isolated build
 */
public record Build(Workspace workspace, Rendering rendering, Path top, Set<Area> areas) {
  /** {@code backup} is the folder below {@link Build#top} in which replaced edits were kept. */
  public record Written(List<String> paths, List<String> deleted, Optional<String> backup) {
    public static final Written NOTHING = new Written(List.of(), List.of(), Optional.empty());
  }

  /**
   * {@code before} is what the build found. With an error among the diagnostics, it wrote nothing.
   */
  public record Outcome(Drift before, Written written, List<Diagnostic> diagnostics) {
    public boolean ok() {
      return diagnostics.stream().noneMatch(Diagnostic::isError);
    }
  }

  /** What a build may do besides writing what drifted. */
  public enum Leave {
    REWRITE_ALL,
    /** Take over the files that Skillset's locks own. */
    ADOPT,
    /** Replace hand-edited files, after backing them up. */
    REPLACE_EDITS
  }

  /** Reads and renders; throws {@link InvalidInput} with all the mistakes of both steps. */
  public static Build of(Path root) {
    var diagnostics = new Diagnostics();
    var workspace = Workspace.read(root, Workspace.Evals.STRICT, diagnostics);

    return new Build(workspace, Renderer.render(workspace, diagnostics), root, Area.ALL);
  }

  /** The lock that a build of this rendering into an empty folder leaves there. */
  public static String lockOf(Rendering rendering) {
    var claims = new TreeMap<String, Claim>();
    rendering.files().forEach((path, file) -> claims.put(path, Claim.of(file)));
    return new Lock(claims, Collections.emptySortedMap(), false).text();
  }

  public Build into(Path folder) {
    return new Build(workspace, rendering, folder, areas);
  }

  public Build only(Set<Area> some) {
    return new Build(workspace, rendering, top, some);
  }

  public Drift drift() throws IOException {
    return Drift.of(top, workspace.config(), rendering, areas);
  }

  /**
   * Builds of one workspace take turns, by a lock on its {@code skillset.yaml} that changes
   * nothing.
   */
  public Outcome apply(Set<Leave> leave) throws IOException {
    var config = workspace.root().resolve(Config.FILE);
    if (!Files.isWritable(config)) {
      return applyInTurn(leave);
    }
    try (var channel = FileChannel.open(config, StandardOpenOption.WRITE);
        var _ = channel.lock()) {
      return applyInTurn(leave);
    }
  }

  private Outcome applyInTurn(Set<Leave> leave) throws IOException {
    var drift = drift();
    var refusals = new ArrayList<>(drift.blockers());
    if (drift.needsAdoption() && !leave.contains(Leave.ADOPT)) {
      refusals.add(
          Diagnostic.error(
                  "output.adopt",
                  Position.startOf(top.resolve(drift.ownership().skillsetLocks().firstKey())),
                  "Skillset's locks own the output here, so skillproof needs --adopt to write over it")
              .withHint("run `skillproof build --yes --adopt`, or go on building with Skillset"));
    }
    var edited = drift.changes().stream().filter(Change::edited).toList();
    if (!leave.contains(Leave.REPLACE_EDITS)) {
      edited.stream().map(change -> Check.finding(top, change)).forEach(refusals::add);
    }
    if (!refusals.isEmpty()) {
      return new Outcome(drift, Written.NOTHING, refusals);
    }
    var written = new Update(drift).apply(leave.contains(Leave.REWRITE_ALL));
    return new Outcome(
        drift,
        written,
        edited.stream()
            .map(change ->
                Diagnostic.warning(
                        "output.backed-up",
                        Position.startOf(top.resolve(change.path())),
                        change.path()
                            + " was not as a build left it; it is backed up in "
                            + written.backup().orElseThrow()
                            + "/")
                    .withHint("to keep an edit, make it in .skillset/"))
            .toList());
  }
}
