package dev.skillproof.engine;

import static java.util.Objects.requireNonNull;

import dev.skillproof.evidence.CheckResult;
import dev.skillproof.evidence.Evidence;
import dev.skillproof.evidence.Failure;
import dev.skillproof.evidence.FailureClass;
import dev.skillproof.evidence.Outcome;
import dev.skillproof.evidence.Usage;
import dev.skillproof.io.text.ShellWords;
import dev.skillproof.plan.Trial;
import dev.skillproof.store.Capture;
import dev.skillproof.store.RunFolder;
import dev.skillproof.store.Tokens;
import dev.skillproof.store.TrialResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one attempt at a trial came to, before it is given its place in the run.
 *
 * @param failure why nothing can be concluded
 * @param skipped why it was not run
 * @param doubt why holding every check is still no pass
 * @param capture null where no agent ran
 */
record Finding(
    @Nullable Failure failure,
    @Nullable String skipped,
    @Nullable String doubt,
    List<CheckResult> checks,
    List<String> notes,
    @Nullable Capture capture,
    boolean cached,
    @Nullable Usage judgeUsage) {

  static Finding skipped(String reason) {
    return new Finding(null, reason, null, List.of(), List.of(), null, false, null);
  }

  static Finding errored(Failure failure) {
    return new Finding(failure, null, null, List.of(), List.of(), null, false, null);
  }

  Outcome outcome() {
    if (skipped != null) {
      return Outcome.SKIPPED;
    }
    if (failure != null) {
      return Outcome.ERRORED;
    }
    if (first(CheckResult.Status.FAILED, CheckResult.Status.UNTRUSTED).isPresent()) {
      return Outcome.FAILED;
    }
    return whyUngraded().isPresent() ? Outcome.UNGRADED : Outcome.PASSED;
  }

  TrialResult result(Trial trial, Settings settings) {
    var spec = trial.spec();
    var agent = trial.agent();
    var evidence = Optional.ofNullable(capture).map(Capture::evidence);
    var usage = evidence.map(Evidence::usage);
    boolean scripted = settings.isScripted(agent);
    var id = trial.id();
    return new TrialResult(
        id,
        trial.index(),
        trial.named().file(),
        spec.position().line(),
        spec.title(),
        trial.named().id(),
        spec.mode(),
        agent.name(),
        agent.model() != null
            ? agent.model()
            : evidence.map(seen -> seen.runtime().model()).orElse(null),
        agent.label(),
        trial.variant(),
        trial.repeat(),
        scripted,
        cached,
        outcome(),
        failureClass(),
        message(),
        failure == null ? null : failure.advice(),
        checks,
        Stream.concat(spec.notes().stream(), notes.stream()).distinct().toList(),
        spec.shouldTrigger(),
        trial.minPassRate(),
        Tokens.of(usage.orElse(null)),
        scripted ? null : usage.map(Usage::costUsd).orElse(null),
        Tokens.of(evidence.map(Evidence::simulatedUserUsage).orElse(null)),
        Tokens.of(judgeUsage),
        evidence.map(seen -> seen.run().durationMs()).orElse(0L),
        rerun(trial, settings),
        RunFolder.trialPath(id));
  }

  private @Nullable FailureClass failureClass() {
    return switch (outcome()) {
      case ERRORED -> requireNonNull(failure).failureClass();
      case FAILED ->
          first(CheckResult.Status.FAILED).isPresent()
              ? FailureClass.ASSERTION
              : FailureClass.EVIDENCE;
      case PASSED, UNGRADED, SKIPPED -> null;
    };
  }

  private @Nullable String message() {
    return switch (outcome()) {
      case PASSED -> null;
      case SKIPPED -> skipped;
      case ERRORED -> requireNonNull(failure).message();
      case FAILED ->
          first(CheckResult.Status.FAILED)
              .or(() -> first(CheckResult.Status.UNTRUSTED))
              .orElseThrow();
      case UNGRADED -> whyUngraded().orElseThrow();
    };
  }

  private Optional<String> whyUngraded() {
    return first(CheckResult.Status.UNGRADED)
        .or(() -> Optional.ofNullable(doubt))
        .or(() ->
            first(CheckResult.Status.PASSED).isPresent()
                ? Optional.empty()
                : Optional.of("the case has nothing that could be judged"));
  }

  /** The reason of the first check with one of these answers. */
  private Optional<String> first(CheckResult.Status... statuses) {
    return checks.stream()
        .filter(check -> List.of(statuses).contains(check.status()))
        .map(CheckResult::reason)
        .findFirst();
  }

  private static String rerun(Trial trial, Settings settings) {
    var file = trial.named().file();
    var words =
        new ArrayList<>(List.of("skillproof", "run", file.startsWith("-") ? "./" + file : file));
    var description = trial.spec().description();
    if (description != null) {
      words.addAll(
          List.of(
              "--filter",
              "^"
                  + description.replaceAll("[\\\\^$.*+?()\\[\\]{}|]", "\\\\$0").replace("\n", "\\n")
                  + "$"));
    }
    words.addAll(settings.rerunFlags().apply(trial.agent()));
    return ShellWords.join(words);
  }
}
