package dev.skillproof.skillset.evals;

import static java.util.Objects.requireNonNull;

import dev.skillproof.evidence.FailureClass;
import dev.skillproof.io.text.FileErrors;
import dev.skillproof.io.tree.Publish;
import dev.skillproof.skillset.render.GeneratedFile;
import dev.skillproof.skillset.render.Rendering;
import dev.skillproof.skillset.runs.Answer;
import dev.skillproof.skillset.runs.EventLog;
import dev.skillproof.skillset.runs.LiveRun;
import dev.skillproof.skillset.runs.Providers;
import dev.skillproof.skillset.runs.Request;
import dev.skillproof.skillset.runs.SettingSources;
import dev.skillproof.skillset.runs.Worksite;
import dev.skillproof.skillset.source.EvalCase;
import dev.skillproof.skillset.source.RelativePath;
import dev.skillproof.skillset.source.Target;
import dev.skillproof.skillset.source.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs rows, each in its own copy of its target's build. Several threads may share one. */
record TrialRunner(
    Workspace workspace,
    Map<Target, Worksite> sites,
    LiveRun run,
    Duration timeout,
    Providers providers) {

  Trial run(Row row) throws IOException {
    var folder = "trials/" + row.folder();
    var real = run.folder().resolve(folder);
    Publish.file(real.resolve(Providers.PROMPT), providers.mask(row.eval().prompt()));
    var answer = ask(row, real);
    var eval = row.eval();
    var trial =
        new Trial(
            row.skill().id(),
            row.owner(),
            eval.id(),
            row.target(),
            classify(answer, row),
            answer.failureClass(),
            answer.error(),
            eval.expectedOutput(),
            eval.expectations(),
            eval.files(),
            answer.command(),
            run.logical(folder + "/" + Providers.PROMPT),
            run.logical(folder + "/" + Providers.WORKSPACE),
            answer.launched() ? observe(answer, row.target(), folder) : null);
    run.events().add("status", row.folder() + ": " + trial.classification().label());
    return trial;
  }

  private Answer ask(Row row, Path folder) {
    var target = row.target();
    var site = requireNonNull(sites.get(target));
    var files = new TreeMap<>(site.files().files());
    for (var written : row.eval().files()) {
      var path = RelativePath.normalise(written).orElseThrow();
      if (path.equals(EvalCase.FILE)) {
        return Answer.notStarted(
            FailureClass.SETUP, written + " cannot be an input: it holds the expected output");
      }
      var input = workspace.sources().file(row.skill().folder() + "/" + path).orElseThrow();
      files.put(
          path,
          new GeneratedFile(path, input.content(), input.executable(), target, row.skill().unit()));
    }
    if (!workspace.emits(row.skill(), target)) {
      return Answer.notStarted(
          FailureClass.RENDER,
          "the skill `" + row.skill().id() + "` is not emitted for " + target.id());
    }
    var request =
        new Request(
            target,
            row.eval().prompt(),
            Request.pluginsFor(row.skill(), workspace, target),
            timeout,
            SettingSources.ISOLATED);
    try {
      return providers.ask(
          request,
          new Worksite(site.layout(), new Rendering(files, List.of())),
          folder,
          run.events(),
          row.folder() + ": ",
          _ -> {});
    } catch (IOException e) {
      return Answer.notStarted(FailureClass.SETUP, FileErrors.describe(e));
    }
  }

  private static Trial.Classification classify(Answer answer, Row row) {
    if (answer.failure() == null) {
      return Trial.Classification.COMPLETED;
    }
    if (answer.failureClass() == FailureClass.RENDER) {
      return Trial.Classification.NON_LOWERING;
    }
    boolean notInPlace =
        answer.failureClass() == FailureClass.SETUP
            && !answer.launched()
            && (!answer.wasAsked()
                || (row.target() == Target.CODEX && row.skill().plugin() != null));
    return notInPlace
        ? Trial.Classification.UNAVAILABLE
        : Trial.Classification.INFRASTRUCTURE_FAILURE;
  }

  private Trial.Observed observe(Answer answer, Target target, String folder) throws IOException {
    var real = run.folder().resolve(folder);
    var spent =
        Spent.of(
            answer,
            target,
            List.of(real.resolve("stdout.txt"), real.resolve(Providers.FINAL_MESSAGE)));
    return new Trial.Observed(
        answer.took().toMillis(),
        run.logical(EventLog.FILE),
        ifWritten(folder, "stdout.txt"),
        ifWritten(folder, "stderr.txt"),
        ifWritten(folder, Providers.FINAL_MESSAGE),
        spent.model(),
        spent.tokens(),
        spent.toolCallCount());
  }

  private @Nullable String ifWritten(String folder, String name) {
    return Files.exists(run.folder().resolve(folder).resolve(name))
        ? run.logical(folder + "/" + name)
        : null;
  }
}
