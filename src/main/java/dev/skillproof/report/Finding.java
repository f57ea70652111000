package dev.skillproof.report;

import dev.skillproof.analysis.Analysis;
import dev.skillproof.evidence.Outcome;
import dev.skillproof.plan.Variant;
import dev.skillproof.store.TrialResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;

/** Trials that did not pass for the very same reason, which a report gives once. */
record Finding(List<Detail> details, List<TrialResult> trials) {
  private record Key(Outcome outcome, String agentLabel, String caseId, List<Detail> details) {}

  /**
   * Failures, errors, the ungraded and the skipped, in that order. A failure on the baseline is
   * what the author hopes for, so it is none.
   */
  static List<Finding> of(Analysis analysis) {
    var groups = new LinkedHashMap<Key, List<TrialResult>>();
    for (var trial : analysis.run().trials()) {
      boolean failed = trial.outcome() == Outcome.FAILED;
      if (trial.outcome() != Outcome.PASSED && !(failed && trial.variant() == Variant.BASELINE)) {
        // A failure belongs to its case, but one missing login stops every case alike.
        var key =
            new Key(
                trial.outcome(),
                trial.agentLabel(),
                failed ? trial.caseId() : "",
                Detail.of(trial));
        groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(trial);
      }
    }
    return groups.entrySet().stream()
        .map(group -> new Finding(group.getKey().details(), group.getValue()))
        .sorted(Comparator.comparing(finding -> finding.first().outcome()))
        .toList();
  }

  TrialResult first() {
    return trials.getFirst();
  }

  /** The first trial of each case. */
  List<TrialResult> cases() {
    var seen = new HashSet<String>();
    return trials.stream().filter(trial -> seen.add(trial.caseId())).toList();
  }

  /** The case's title, or how many cases there are. */
  String subject() {
    int cases = cases().size();
    return cases == 1 ? Wording.title(first().title()) : cases + " cases";
  }

  /** "failed; codex, scripted; 3 trials alike". */
  String circumstances() {
    return Wording.outcome(first())
        + " on "
        + Wording.tags(first())
        + (trials.size() > 1 ? "; " + trials.size() + " trials alike" : "");
  }
}
