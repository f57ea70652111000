package dev.skillproof.cli;

import dev.skillproof.report.Outputs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** How a command that starts from stored runs gives its report. */
final class ReportFlags {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write a report: .json, .xml (JUnit), .md, .csv or .html. Repeatable.")
  List<Path> outputs = new ArrayList<>();

  @Option(names = "--json", description = "Print one JSON document.")
  boolean json;

  /** Refuses a file that could not be written. */
  List<Path> files(Host host) {
    var files = outputs.stream().map(host::resolve).toList();
    Outputs.check(files);
    return files;
  }
}
