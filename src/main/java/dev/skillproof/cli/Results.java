package dev.skillproof.cli;

import dev.skillproof.analysis.Analysis;
import dev.skillproof.io.text.FileErrors;
import dev.skillproof.report.GitHub;
import dev.skillproof.report.JsonReport;
import dev.skillproof.report.Outputs;
import dev.skillproof.report.Style;
import dev.skillproof.report.TerminalReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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
    var failures = new ArrayList<String>();
    for (var file : files) {
      try {
        Outputs.write(analysis, file);
      } catch (IOException e) {
        failures.add(FileErrors.describe(e));
      }
    }
    if (!failures.isEmpty()) {
      throw new IOException(String.join("; ", failures));
    }
  }
}
