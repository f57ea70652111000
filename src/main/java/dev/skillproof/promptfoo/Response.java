package dev.skillproof.promptfoo;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.skillproof.check.Budget;
import dev.skillproof.check.assertion.Assertion;
import dev.skillproof.evidence.CheckResult;
import dev.skillproof.evidence.Evidence;
import dev.skillproof.io.document.Json;
import dev.skillproof.io.secrets.Masker;
import dev.skillproof.plan.Case;
import dev.skillproof.store.TrialFolder;
import dev.skillproof.store.TrialResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A finished trial as a Promptfoo provider's response, with the verdicts in its metadata. */
public final class Response {
  private Response() {}

  /** Promptfoo's {@code GradingResult}. */
  private record Grade(
      boolean pass,
      int score,
      String reason,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Grade> componentResults) {
    Grade(boolean pass, String reason, List<Grade> parts) {
      this(pass, pass ? 1 : 0, reason, parts);
    }

    static Grade of(CheckResult check) {
      var seen =
          check.seen() == null || check.reason().contains(check.seen())
              ? ""
              : " (seen: " + check.seen() + ")";
      return new Grade(
          !Boolean.FALSE.equals(check.passed()),
          check.type() + ": " + check.reason() + seen,
          List.of());
    }

    static Grade ofAll(List<Grade> parts, Path evidence) {
      var failed = parts.stream().filter(part -> !part.pass()).map(Grade::reason).toList();
      return failed.isEmpty()
          ? new Grade(true, parts.stream().map(Grade::reason).collect(joining("\n")), parts)
          : new Grade(false, String.join("\n", failed) + "\nEvidence: " + evidence, parts);
    }
  }

  /** {@code test} is the whole case, with the assertions that Promptfoo will judge. */
  public static ObjectNode of(Case test, TrialResult trial, Path runDir) {
    var folder = new TrialFolder(runDir, trial.dir());
    var evidence = folder.evidence();
    var output = evidence.map(Evidence::output).orElse("");
    var response =
        Json.object()
            .put("output", output)
            .put("prompt", test.prompt())
            .put("latencyMs", trial.durationMs());
    var tokens = trial.usage();
    if (tokens != null) {
      response
          .putObject("tokenUsage")
          .put("total", tokens.totalTokens())
          .put("prompt", tokens.promptTokens())
          .put("completion", tokens.completionTokens())
          .put("cached", tokens.cachedTokens())
          .put("numRequests", 1);
    }
    if (trial.costUsd() != null && !trial.scripted()) {
      response.put("cost", trial.costUsd());
    }
    var metadata =
        response
            .putObject("metadata")
            .put("outcome", trial.outcome().label())
            .put("scripted", trial.scripted())
            .put("runDir", runDir.toString())
            .put("evidencePath", folder.dir().resolve(TrialFolder.EVIDENCE).toString())
            .put("durationMs", trial.durationMs())
            // The engine has already waited and tried again.
            .put("rateLimitRetryable", false);
    evidence.ifPresent(found ->
        metadata.putPOJO("runtime", found.runtime()).putPOJO("warnings", found.warnings()));
    return switch (trial.outcome()) {
      case PASSED, FAILED -> {
        grade(test, trial, output, folder, metadata.putObject("grades"));
        yield response;
      }
      // An error is the one result of Promptfoo's that no assertion can turn into a pass.
      case ERRORED, UNGRADED, SKIPPED -> response.put("error", whyNotJudged(trial));
    };
  }

  private static void grade(
      Case test, TrialResult trial, String output, TrialFolder folder, ObjectNode grades) {
    var checks = new ArrayList<Grade>();
    var budget = new ArrayList<Grade>();
    trial
        .checks()
        .forEach(
            check -> (check.type().equals(Budget.TYPE) ? budget : checks).add(Grade.of(check)));
    if (output.contains(Masker.MASK)
        && test.expect().stream()
            .anyMatch(check ->
                check instanceof Assertion assertion
                    && assertion.isNegated()
                    && assertion.claimsAbsence())) {
      checks.add(
          new Grade(
              false,
              "the output held a credential, which is masked here, so a `not-` assertion cannot vouch for it",
              List.of()));
    }
    grades.putPOJO("skill.test", Grade.ofAll(checks, folder.dir()));
    grades.putPOJO("skill.budget", Grade.ofAll(budget, folder.dir()));
  }

  private static String whyNotJudged(TrialResult trial) {
    var failureClass = trial.failureClass();
    var ungraded =
        trial.checks().stream()
            .filter(check -> check.status() == CheckResult.Status.UNGRADED)
            .map(CheckResult::reason);
    return trial.outcome().label()
        + (failureClass == null ? "" : " (" + failureClass.label() + ")")
        + ": "
        + Stream.concat(
                Stream.of(trial.message(), trial.advice()).filter(Objects::nonNull), ungraded)
            .distinct()
            .collect(joining("; "));
  }
}
