package dev.skillproof.io.document;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * The user's files or flags are wrong. The command line prints the diagnostics and no stack trace.
 */
public final class InvalidInput extends RuntimeException {
  private final List<Diagnostic> diagnostics;

  public InvalidInput(List<Diagnostic> diagnostics) {
    super(diagnostics.stream().map(Diagnostic::message).collect(joining("; ")), null, false, false);
    this.diagnostics = List.copyOf(diagnostics);
  }

  public InvalidInput(Diagnostic diagnostic) {
    this(List.of(diagnostic));
  }

  public static InvalidInput at(Position position, String message, String hint) {
    return new InvalidInput(
        Diagnostic.error(Diagnostics.GRAMMAR, position, message).withHint(hint));
  }

  /** A mistake that lies in the command line, not in a file. */
  public static InvalidInput usage(String message, String hint) {
    return new InvalidInput(Diagnostic.error("cli.usage", null, message).withHint(hint));
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
