package dev.skillproof.skillset.runs;

import dev.skillproof.io.document.Diagnostic;
import dev.skillproof.io.document.InvalidInput;
import dev.skillproof.io.document.Json;
import dev.skillproof.io.process.Processes;
import dev.skillproof.io.tree.Lease;
import dev.skillproof.io.tree.Publish;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.UnaryOperator;
import tools.jackson.databind.node.ObjectNode;

/** An ad hoc run or an eval run that this process owns, and tells others about as it goes. */
public final class LiveRun implements AutoCloseable {
  private static final Duration HANDOVER_POLL = Duration.ofMillis(20);

  private final Shelf shelf;
  private final Path folder;
  private final Lease lease;
  private final EventLog events;
  private Status status;

  private LiveRun(Shelf shelf, Lease lease, Status status) throws IOException {
    this.shelf = shelf;
    this.folder = shelf.run(status.runId());
    this.lease = lease;
    this.events = new EventLog(folder, shelf.kind().command);
    this.status = status;
  }

  /** Makes the folder. Nobody sees the run until {@link #announce}. */
  public static LiveRun create(Shelf shelf, String label, State state) throws IOException {
    var id = RunId.next(label);
    var folder = Files.createDirectories(shelf.run(id));
    var status =
        Status.first(shelf.kind().label, id, state)
            .with("runPath", shelf.cache().logical(folder))
            .with("reportPath", shelf.cache().logical(folder.resolve(Shelf.REPORT)));
    return new LiveRun(shelf, Lease.take(folder.resolve(Liveness.LEASE)), status);
  }

  /** Takes over a queued run, once the process that queued it has let go. */
  public static LiveRun adopt(Shelf shelf, String id, Processes processes) throws IOException {
    RunId.check(id);
    var file = shelf.run(id).resolve(Liveness.LEASE);
    while (isQueued(shelf, id) && Lease.isHeld(file) && processes.pause(HANDOVER_POLL)) {
      // The caller is still writing down this process's id.
    }
    if (!isQueued(shelf, id)) {
      throw new InvalidInput(
          Diagnostic.error("run.missing", null, "there is no queued run `" + id + "`"));
    }
    if (Lease.isAbandoned(file)) {
      Files.delete(file);
    }
    return new LiveRun(shelf, Lease.take(file), Status.read(shelf.run(id)).orElseThrow());
  }

  private static boolean isQueued(Shelf shelf, String id) {
    return Status.read(shelf.run(id)).filter(status -> status.state() == State.QUEUED).isPresent();
  }

  /** Whether a path from a run's folder is part of the record, and not of the running. */
  public static boolean isKept(Path path) {
    return !path.equals(Path.of(Liveness.LEASE));
  }

  public Path folder() {
    return folder;
  }

  public EventLog events() {
    return events;
  }

  public synchronized Status status() {
    return status;
  }

  /** The logical path of something in the run's folder. */
  public String logical(String name) {
    return shelf.cache().logical(folder.resolve(name));
  }

  /** The content of {@code latest.json} for this run. */
  public ObjectNode pointer() {
    return status()
        .only("schemaVersion", "kind", "runId", "runPath")
        .put("statusPath", logical(Status.FILE));
  }

  /** Shows the run to readers, and makes it the latest. Its write-once files must be complete. */
  public void announce(UnaryOperator<Status> details) throws IOException {
    events.announce(status());
    update(details);
    Publish.file(shelf.pointer(), Json.pretty(pointer()));
  }

  public synchronized void update(UnaryOperator<Status> change) throws IOException {
    var next = change.apply(status);
    if (next.state() != status.state()) {
      events.announce(next);
    }
    Publish.file(folder.resolve(Status.FILE), Json.pretty(next));
    status = next;
  }

  /** The report comes first, so that whoever sees the final state can read it. */
  public void finish(Status last, Object report) throws IOException {
    Publish.file(folder.resolve(Shelf.REPORT), Json.pretty(report));
    update(_ -> last);
  }

  @Override
  public void close() throws IOException {
    try (lease) {
      events.close();
    }
  }
}
