package dev.skillproof.cli;

import dev.skillproof.io.document.Diagnostic;
import dev.skillproof.io.text.Text;
import dev.skillproof.report.Screen;
import dev.skillproof.skillset.runs.Providers;
import dev.skillproof.skillset.source.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * A command that works in a Skillset workspace, with Skillset's {@code --root}, {@code --json} and
 * exit codes. Throw {@link InvalidInput#usage} for flags that do not fit together (2 with {@code
 * --json}), and any other {@link InvalidInput} to abort (3).
 */
abstract class WorkspaceCommand extends Subcommand {
  static final String ROOT_HELP = "The workspace (default: the one that the current folder is in).";

  @Option(names = "--root", paramLabel = "PATH", description = ROOT_HELP)
  @Nullable Path root;

  @Option(names = "--json", description = "Print the result as one line of JSON.")
  boolean json;

  /** The {@code command} of the JSON result. It may be asked for before all flags are parsed. */
  abstract String name();

  Path root(Host host) {
    return root(host, root);
  }

  /** Where there is no workspace this is the current folder, and reading it says so. */
  static Path root(Host host, @Nullable Path named) {
    return named != null
        ? host.resolve(named)
        : Workspace.findRoot(host.folder().normalize()).orElse(host.folder());
  }

  /** Prints for a person; with {@code --json} the result is all that is printed. */
  void say(Host host, List<String> lines) {
    if (!json) {
      lines.stream()
          .map(Text::printable)
          .flatMap(String::lines)
          .map(Screen::inert)
          .forEach(host.out()::println);
    }
  }

  static Providers providers(Host host) {
    return new Providers(host.environment(), host.folder(), host.processes());
  }

  Envelope envelope(Host host) {
    return new Envelope(host, name(), json);
  }

  @Override
  int badUsage(Host host, List<String> args, Diagnostic problem) {
    return new Envelope(host, name(), args.contains("--json")).badUsage(problem);
  }

  @Override
  int invalid(Host host, List<Diagnostic> problems) {
    return problems.size() == 1 && problems.getFirst().code().equals("cli.usage")
        ? envelope(host).badUsage(problems.getFirst())
        : envelope(host).aborted(problems);
  }

  @Override
  int broken(Host host, Diagnostic problem) {
    return envelope(host).aborted(List.of(problem));
  }
}
