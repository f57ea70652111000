package dev.skillproof.skillset.tests;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.skillproof.evidence.FailureClass;
import dev.skillproof.io.document.Diagnostic;
import dev.skillproof.io.document.InvalidInput;
import dev.skillproof.io.document.Json;
import dev.skillproof.io.document.Position;
import dev.skillproof.io.process.Command;
import dev.skillproof.io.process.Self;
import dev.skillproof.io.text.FileErrors;
import dev.skillproof.io.text.Suggestion;
import dev.skillproof.io.tree.Publish;
import dev.skillproof.skillset.render.Renderer;
import dev.skillproof.skillset.runs.Answer;
import dev.skillproof.skillset.runs.Cache;
import dev.skillproof.skillset.runs.EventLog;
import dev.skillproof.skillset.runs.LiveRun;
import dev.skillproof.skillset.runs.Providers;
import dev.skillproof.skillset.runs.Request;
import dev.skillproof.skillset.runs.SettingSources;
import dev.skillproof.skillset.runs.Shelf;
import dev.skillproof.skillset.runs.State;
import dev.skillproof.skillset.runs.Status;
import dev.skillproof.skillset.runs.Worksite;
import dev.skillproof.skillset.source.Config;
import dev.skillproof.skillset.source.Slug;
import dev.skillproof.skillset.source.Target;
import dev.skillproof.skillset.source.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One prompt put to one provider, kept under {@code tests/ad-hoc/}. Each runtime probe is one too.
 */
public final class AdHocRun implements AutoCloseable {
  private static final String CONFIG = "config.json";

  /** The run's {@code config.json}, from which a worker learns what to do. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  private record Saved(
      String name,
      Target target,
      String prompt,
      List<String> plugins,
      long timeoutMs,
      boolean captureVersion,
      @Nullable SettingSources claudeSettingSources) {
    Request request() {
      return new Request(
          target,
          prompt,
          plugins,
          Duration.ofMillis(timeoutMs),
          requireNonNullElse(claudeSettingSources, SettingSources.ISOLATED));
    }
  }

  /** What the command answers. {@code ok} is true for a run that is only queued. */
  public record Summary(
      String kind,
      boolean background,
      boolean ok,
      State state,
      String runId,
      String runPath,
      String latestPath,
      String reportPath,
      String statusPath,
      String tailPath) {}

  private final Shelf shelf;
  private final LiveRun run;
  private final Request request;
  private final Providers providers;

  private AdHocRun(Shelf shelf, LiveRun run, Request request, Providers providers) {
    this.shelf = shelf;
    this.run = run;
    this.request = request;
    this.providers = providers;
  }

  /**
   * The plugins that {@code --plugin} names, or else all. Throws {@link InvalidInput} for what the
   * workspace does not enable.
   */
  public static List<String> plugins(Workspace workspace, Target target, List<String> named) {
    if (!workspace.targets().contains(target)) {
      throw InvalidInput.at(
          Position.startOf(workspace.root().resolve(Config.FILE)),
          "the target " + target.id() + " is not enabled",
          "add it to `compile.targets`");
    }
    var enabled = Request.allPlugins(workspace, target);
    for (var id : named) {
      if (!enabled.contains(id)) {
        throw new InvalidInput(
            Diagnostic.error(
                    "test.plugin",
                    null,
                    workspace.plugin(id).isPresent()
                        ? "the plugin `" + id + "` is not enabled for " + target.id()
                        : "there is no plugin named `" + id + "`")
                .withHint(enabled.isEmpty() ? "leave out --plugin" : Suggestion.hint(id, enabled)));
      }
    }
    return named.isEmpty() ? enabled : named.stream().sorted().toList();
  }

  public static AdHocRun queue(
      Cache cache, String name, Request request, boolean captureVersion, Providers providers)
      throws IOException {
    var shelf = new Shelf(cache, Shelf.Kind.AD_HOC);
    var run = LiveRun.create(shelf, Slug.of(name).isEmpty() ? "ad-hoc" : name, State.QUEUED);
    try {
      var prompt = providers.mask(request.prompt());
      Publish.file(run.folder().resolve(Providers.PROMPT), prompt);
      Publish.file(
          run.folder().resolve(CONFIG),
          Json.pretty(
              new Saved(
                  name,
                  request.target(),
                  prompt,
                  request.plugins(),
                  request.timeout().toMillis(),
                  captureVersion,
                  request.target() == Target.CLAUDE ? request.settingSources() : null)));
      run.announce(status ->
          status
              .with("name", name)
              .with("target", request.target())
              .with("timeoutMs", request.timeout().toMillis())
              .with("latestRoot", Cache.LATEST)
              .with("workspacePath", run.logical(Providers.WORKSPACE))
              .with("outputPath", run.logical(EventLog.FILE))
              .with("promptPath", run.logical(Providers.PROMPT)));
    } catch (IOException | RuntimeException e) {
      run.close();
      throw e;
    }
    return new AdHocRun(shelf, run, request, providers);
  }

  /** Takes over a run that {@link #detach} left queued. */
  public static AdHocRun adopt(Shelf shelf, String id, Providers providers) throws IOException {
    var run = LiveRun.adopt(shelf, id, providers.processes());
    var saved = Json.MAPPER.readValue(run.folder().resolve(CONFIG), Saved.class);
    return new AdHocRun(shelf, run, saved.request(), providers);
  }

  /** Leaves the run to a process of its own, which starts on it once this is closed. */
  public void detach(Path root) throws IOException {
    var argv = new ArrayList<>(Self.command());
    argv.addAll(List.of("test", "worker", status().runId(), "--root", root.toString()));
    long pid =
        providers
            .processes()
            .detach(
                Command.of(argv, providers.currentFolder(), providers.environment()),
                run.folder().resolve("worker.log"));
    run.update(status -> status.with("pid", pid));
  }

  /** Builds the workspace, and asks the provider there. */
  public void perform(Supplier<Workspace> source, Path root) throws IOException {
    run.update(status -> status.in(State.BUILDING));
    Worksite site;
    try {
      var workspace = source.get();
      site = Worksite.of(workspace, Renderer.render(workspace), request.target());
    } catch (InvalidInput failure) {
      finish(
          Answer.notStarted(FailureClass.RENDER, providers.mask(Worksite.describe(failure, root))),
          null);
      return;
    }
    ask(site, null);
  }

  Answer ask(Worksite site, @Nullable String binaryVersion) throws IOException {
    // Before the launch, so that whoever sees a sign of the provider also sees this state.
    run.update(status -> status.in(State.RUNNING));
    Answer answer;
    try {
      answer = providers.ask(request, site, run.folder(), run.events(), "", this::started);
    } catch (IOException e) {
      answer = Answer.notStarted(FailureClass.SETUP, FileErrors.describe(e));
    }
    finish(answer, binaryVersion);
    return answer;
  }

  private void started(List<String> command) {
    try {
      run.update(status -> status.with("command", command));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void finish(Answer answer, @Nullable String binaryVersion) throws IOException {
    boolean ok = answer.failure() == null;
    var last =
        status()
            .in(ok ? State.PASSED : State.FAILED)
            .with("exitCode", requireNonNullElse(answer.exitCode(), ok ? 0 : 1))
            .with("failureClass", answer.failureClass())
            .with("error", answer.ownError())
            .with(
                "finalMessagePath",
                Files.exists(run.folder().resolve(Providers.FINAL_MESSAGE))
                    ? run.logical(Providers.FINAL_MESSAGE)
                    : null);
    var report =
        last.only(
                "schemaVersion",
                "name",
                "runId",
                "target",
                "state",
                "endedAt",
                "exitCode",
                "failureClass",
                "error",
                "command")
            .put("ok", ok);
    if (answer.launched()) {
      report
          .put("adapterId", Providers.adapterId(request.target()))
          .put("timedOut", answer.failureClass() == FailureClass.TIMEOUT);
      if (binaryVersion != null) {
        report.put("binaryVersion", binaryVersion);
      }
      if (!answer.response().isEmpty()) {
        report.put("finalMessage", providers.mask(answer.response()));
      }
    }
    run.finish(last, report);
  }

  public Status status() {
    return run.status();
  }

  public Summary summary() {
    var state = status().state();
    return new Summary(
        "ad-hoc",
        state == State.QUEUED,
        state != State.FAILED,
        state,
        status().runId(),
        shelf.cache().logical(run.folder()),
        shelf.cache().logical(shelf.pointer()),
        run.logical(Shelf.REPORT),
        run.logical(Status.FILE),
        run.logical(EventLog.FILE));
  }

  public String markdown() {
    return ReportPage.brief(
        status().text("name").orElse(""),
        status().state().label(),
        status().text("error").orElse(summary().runPath()));
  }

  /** Where its evidence is, for the report of a declared test. */
  RuntimeResult.Kept kept() {
    return new RuntimeResult.Kept(
        status().runId(),
        shelf.cache().logical(run.folder()),
        run.logical(EventLog.FILE),
        run.logical(Providers.PROMPT),
        run.logical(Shelf.REPORT));
  }

  @Override
  public void close() throws IOException {
    run.close();
  }
}
