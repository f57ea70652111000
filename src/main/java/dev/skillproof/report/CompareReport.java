package dev.skillproof.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.skillproof.analysis.CaseDifference;
import dev.skillproof.analysis.CaseResult;
import dev.skillproof.analysis.Comparison;
import dev.skillproof.analysis.RunComparison;
import dev.skillproof.analysis.Verdict;
import dev.skillproof.store.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;

/** What {@code compare} prints. */
public final class CompareReport {
  private record Side(String runId, String dir) {
    static Side of(Run run) {
      return new Side(run.info().runId(), run.dir().toString());
    }
  }

  private record Changed(String agentLabel, @JsonUnwrapped CaseDifference difference) {}

  private record Document(
      String format,
      @JsonProperty("old") Side before,
      @JsonProperty("new") Side after,
      Verdict verdict,
      List<Comparison> comparisons,
      List<Changed> changed,
      List<CaseResult> onlyOld,
      List<CaseResult> onlyNew,
      List<CaseResult> notCompared,
      List<String> notes) {}

  private CompareReport() {}

  public static void json(RunComparison runs, OutputStream out) throws IOException {
    var changed =
        runs.comparisons().stream()
            .flatMap(comparison ->
                comparison.changed().stream().map(one -> new Changed(comparison.agentLabel(), one)))
            .toList();
    JsonReport.print(
        new Document(
            "skillproof.compare/1",
            Side.of(runs.before()),
            Side.of(runs.after()),
            runs.verdict(),
            runs.comparisons(),
            changed,
            runs.onlyOld(),
            runs.onlyNew(),
            runs.notCompared(),
            runs.notes()),
        out);
  }

  public static void print(RunComparison runs, PrintStream out, Style style, Path currentFolder) {
    try (var screen = new Screen(out, style)) {
      screen.labelled("", "old run", Wording.path(runs.before().dir(), currentFolder));
      screen.labelled("", "new run", Wording.path(runs.after().dir(), currentFolder));
      runs.comparisons().forEach(comparison -> TerminalComparison.ofRuns(comparison, screen));
      screen.list(
          "Not compared, for want of a graded trial in both runs", names(runs.notCompared()));
      screen.list("Only in the old run", names(runs.onlyOld()));
      screen.list("Only in the new run", names(runs.onlyNew()));
      screen.list("Notes", runs.notes());
    }
  }

  private static List<String> names(List<CaseResult> cases) {
    return cases.stream()
        .map(result ->
            Wording.title(result.title())
                + " ("
                + result.file()
                + ", "
                + result.agentLabel()
                + "): "
                + Wording.counts(result.outcomes()))
        .toList();
  }
}
