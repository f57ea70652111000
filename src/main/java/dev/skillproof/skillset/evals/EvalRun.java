package dev.skillproof.skillset.evals;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.skillproof.evidence.Failure;
import dev.skillproof.evidence.FailureClass;
import dev.skillproof.io.document.InvalidInput;
import dev.skillproof.io.text.FileErrors;
import dev.skillproof.io.text.Text;
import dev.skillproof.io.tree.Tree;
import dev.skillproof.skillset.render.Layout;
import dev.skillproof.skillset.render.Renderer;
import dev.skillproof.skillset.runs.EventLog;
import dev.skillproof.skillset.runs.LiveRun;
import dev.skillproof.skillset.runs.Providers;
import dev.skillproof.skillset.runs.Shelf;
import dev.skillproof.skillset.runs.State;
import dev.skillproof.skillset.runs.Status;
import dev.skillproof.skillset.runs.Worksite;
import dev.skillproof.skillset.source.EvalCase;
import dev.skillproof.skillset.source.RelativePath;
import dev.skillproof.skillset.source.Skill;
import dev.skillproof.skillset.source.Target;
import dev.skillproof.skillset.source.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One {@code eval run}: builds each target once, runs the rows, and keeps it all. */
public record EvalRun(
    Workspace workspace, Shelf shelf, Duration timeout, int concurrency, Providers providers) {

  /** What the command answers. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Summary(
      String runId,
      State state,
      @Nullable FailureClass failureClass,
      @Nullable String error,
      List<Trial> trials,
      String runPath,
      String latestPath,
      String reportPath,
      String statusPath,
      String tailPath,
      String workspacePath) {}

  /** {@code ended} is told of each trial as it ends, from that trial's thread. */
  public Summary perform(List<Row> rows, Consumer<Trial> ended) throws IOException {
    try (var run = LiveRun.create(shelf, "eval", State.BUILDING)) {
      var latestPath = shelf.cache().logical(shelf.latest());
      run.announce(status ->
          status
              .with("tailPath", run.logical(EventLog.FILE))
              .with("workspacePath", run.logical(Providers.WORKSPACE))
              .with("latestRoot", latestPath));
      List<Trial> trials = List.of();
      Optional<Failure> failure;
      try {
        var runner = new TrialRunner(workspace, build(rows, run.folder()), run, timeout, providers);
        run.update(status -> status.in(State.RUNNING));
        trials = runAll(rows, runner, ended);
        failure = failureOf(trials);
      } catch (InvalidInput invalid) {
        failure =
            Optional.of(
                Failure.of(FailureClass.RENDER, Worksite.describe(invalid, workspace.root())));
      } catch (IOException e) {
        failure = Optional.of(Failure.of(FailureClass.SETUP, FileErrors.describe(e)));
      }
      long incomplete =
          trials.stream()
              .filter(trial -> trial.classification() != Trial.Classification.COMPLETED)
              .count();
      var failureClass = failure.map(Failure::failureClass).orElse(null);
      var error =
          failure
              .map(Failure::message)
              .orElse(
                  incomplete == 0
                      ? null
                      : incomplete
                          + " of "
                          + Text.count(trials.size(), "trial")
                          + " did not complete");
      var last =
          run.status()
              .in(error == null ? State.COMPLETED : State.FAILED)
              .with("failureClass", failureClass)
              .with("error", error);
      run.finish(
          last,
          last.only(
                  "schemaVersion",
                  "kind",
                  "runId",
                  "state",
                  "endedAt",
                  "workspacePath",
                  "failureClass",
                  "error")
              .putPOJO("trials", trials));
      // A link that a provider made could lead anywhere, and `latest/` holds none.
      shelf.publishLatest(
          Tree.of(run.folder(), Tree.Links.SKIP, LiveRun::isKept)::copyTo,
          run.pointer().put("reportPath", run.logical(Shelf.REPORT)));
      return new Summary(
          last.runId(),
          last.state(),
          failureClass,
          error,
          trials,
          shelf.cache().logical(run.folder()),
          latestPath,
          run.logical(Shelf.REPORT),
          run.logical(Status.FILE),
          run.logical(EventLog.FILE),
          run.logical(Providers.WORKSPACE));
    }
  }

  private Optional<Failure> failureOf(List<Trial> trials) {
    if (trials.stream().anyMatch(trial -> trial.failureClass() == FailureClass.CANCELLED)) {
      return Optional.of(Failure.of(FailureClass.CANCELLED, "the run was interrupted"));
    }
    return trials.isEmpty()
        ? Optional.of(Failure.of(FailureClass.SETUP, "no skill has a case in its " + EvalCase.FILE))
        : Optional.empty();
  }

  private Map<Target, Worksite> build(List<Row> rows, Path runFolder) throws IOException {
    var sites = new HashMap<Target, Worksite>();
    for (var target : rows.stream().map(Row::target).distinct().toList()) {
      var layout = new Layout(workspace.config());
      // A skill's evals/ holds what is expected of it, which the provider must not be able to read.
      var answers =
          workspace.allSkills().stream()
              .collect(
                  Collectors.toMap(
                      Skill::unit, skill -> layout.skillFolder(skill, target) + "/evals"));
      var rendering =
          Renderer.render(workspace.narrowedTo(List.of(target)))
              .only(file ->
                  (file.target() == null || file.target() == target)
                      && Stream.ofNullable(answers.get(file.unit()))
                          .noneMatch(folder -> RelativePath.isWithin(file.path(), folder)));
      var site = Worksite.of(workspace, rendering, target);
      site.files().writeTo(runFolder.resolve(Providers.WORKSPACE).resolve(target.id()));
      sites.put(target, site);
    }
    return sites;
  }

  private List<Trial> runAll(List<Row> rows, TrialRunner runner, Consumer<Trial> ended)
      throws IOException {
    var pending = new ArrayList<Future<Trial>>();
    try (var pool = Executors.newFixedThreadPool(concurrency)) {
      for (var row : rows) {
        pending.add(
            pool.submit(() -> {
              var trial = runner.run(row);
              ended.accept(trial);
              return trial;
            }));
      }
    }
    for (var trial : pending) {
      if (trial.state() == Future.State.FAILED) {
        throw trial.exceptionNow() instanceof IOException failure
            ? failure
            : new IOException(trial.exceptionNow());
      }
    }
    return pending.stream().map(Future::resultNow).toList();
  }
}
