package dev.skillproof.cli;

import dev.skillproof.io.document.Diagnostic;
import dev.skillproof.io.document.InvalidInput;
import dev.skillproof.io.text.Suggestion;
import dev.skillproof.lint.Findings;
import dev.skillproof.lint.Lint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Unmatched;

@Command(
    description = "Check skills and their tests for mistakes, without starting an agent.",
    footer = {
      "",
      "Examples:",
      "  skillproof check                       every skill below this folder",
      "  skillproof check skills/notes --strict",
      "  skillproof check skills/notes --tests tests/notes.yaml --json"
    })
final class CheckCommand extends Subcommand {
  private static final int FAILED = 1;

  @Parameters(
      arity = "0..1",
      paramLabel = "SKILL",
      description = "A skill's folder or its SKILL.md.")
  @Nullable Path skill;

  @Option(
      names = "--tests",
      paramLabel = "PACK",
      description = "Check this Test Pack, evals.json or trigger set, and no other.")
  @Nullable Path tests;

  @Option(names = "--strict", description = "Fail on warnings too.")
  boolean strict;

  @Option(names = "--json", description = "Print the result as JSON.")
  boolean json;

  @Unmatched List<String> unmatched = new ArrayList<>();

  @Override
  int run(Host host) throws IOException {
    unmatched.forEach(argument -> passOver(host, argument));
    return report(
        host,
        Lint.check(
            host.folder(),
            skill == null ? null : host.resolve(skill),
            tests == null ? null : host.resolve(tests),
            host.environment()));
  }

  @Override
  int badUsage(Host host, List<String> args, Diagnostic problem) {
    json = args.contains("--json");
    return invalid(host, List.of(problem));
  }

  @Override
  int invalid(Host host, List<Diagnostic> problems) {
    if (json) {
      return report(host, new Findings(List.of(), List.of(), null, problems));
    }
    print(host, problems);
    return FAILED;
  }

  @Override
  int broken(Host host, Diagnostic problem) {
    return invalid(host, List.of(problem));
  }

  /** The tool whose scripts call this command ignored flags that it did not know. */
  private static void passOver(Host host, String argument) {
    if (!argument.startsWith("-")) {
      throw InvalidInput.usage(
          "unexpected argument `" + argument + "`",
          "name one skill, or none to check all below this folder");
    }
    print(
        host,
        List.of(
            Diagnostic.warning("cli.usage", null, "unknown option `" + argument + "` is ignored")
                .withHint(Suggestion.hint(argument, List.of("--tests", "--strict", "--json")))));
  }

  private int report(Host host, Findings findings) {
    host.out().print(json ? findings.json(strict) : findings.text(host.folder(), strict));
    return findings.ok(strict) ? 0 : FAILED;
  }
}
