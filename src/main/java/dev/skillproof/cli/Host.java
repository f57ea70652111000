package dev.skillproof.cli;

import dev.skillproof.io.process.Environment;
import dev.skillproof.io.process.Processes;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;

/**
 * Everything a command takes from the process that it runs in, so that a test can hand in its own.
 *
 * @param folder the current folder, against which every path of the user's is resolved
 * @param terminal whether a person is watching the output
 */
public record Host(
    Path folder,
    Environment environment,
    InputStream in,
    PrintStream out,
    PrintStream err,
    boolean terminal,
    Processes processes) {
  Path resolve(Path path) {
    return folder.resolve(path).normalize();
  }
}
