package dev.skillproof.cli;

import dev.skillproof.analysis.Analysis;
import dev.skillproof.report.GitHub;
import dev.skillproof.report.JsonReport;
import dev.skillproof.report.Outputs;
import dev.skillproof.report.Style;
import dev.skillproof.report.TerminalReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** How {@code run} and {@code merge} hand over a finished run. */
final class Results {
  private Results() {}

  /** Prints before it writes, so that a file that cannot be written does not hide the result. */
  static void deliver(Analysis analysis, List<Path> files, boolean json, Host host)
      throws IOException {
    if (json) {
      JsonReport.write(analysis, host.out());
    } else {
      TerminalReport.print(
          analysis, host.out(), Style.of(host.environment(), host.terminal()), host.folder());
    }
    GitHub.publish(analysis, host.environment(), json ? host.err() : host.out(), host.folder());
    for (var file : files) {
      Outputs.write(analysis, file);
    }
  }
}
