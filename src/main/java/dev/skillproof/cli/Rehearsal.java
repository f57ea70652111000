package dev.skillproof.cli;

import dev.skillproof.io.process.Environment;
import dev.skillproof.io.process.LocalProcesses;
import java.util.List;

/**
 * Runs several commands in one JVM, so that the class-data archive made from it serves them all.
 * Each argument is one command line.
 */
final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] commands) {
    var environment = new Environment(System.getenv());
    for (var command : commands) {
      try (var processes = LocalProcesses.create(environment)) {
        var _ =
            Commands.execute(
                Main.host(environment, processes, new StandardOutput()),
                List.of(command.split(" ", -1)));
      }
    }
    System.exit(0);
  }
}
