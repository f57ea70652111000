package dev.skillproof.io.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** The {@code #!} line of a script. */
public final class Shebang {
  private static final int LONGEST = 256;

  private Shebang() {}

  /**
   * Why a script cannot start as its editor saved it. The system says only that a file was not
   * found, or hands the script to the wrong interpreter, which then fails like any other program.
   */
  public static Optional<String> flaw(Path script) {
    var line = firstLine(script);
    if (line.startsWith("\uFEFF#!")) {
      return Optional.of("a byte order mark hides its #! line; save it as UTF-8 without one");
    }
    // With -S, env takes a carriage return for a space.
    return line.startsWith("#!") && line.endsWith("\r") && !line.contains(" -S ")
        ? Optional.of(
            "its #! line ends in a carriage return; save it with LF line endings, not CRLF")
        : Optional.empty();
  }

  /**
   * Whether it goes by a shell script's name, and its first line, {@code #!} or not, ends as on
   * Windows.
   */
  public static boolean isShellWithCrlf(String name, Path script) {
    return name.endsWith(".sh") && firstLine(script).endsWith("\r");
  }

  static Optional<Path> interpreter(Path script) {
    var line = firstLine(script);
    try {
      return line.startsWith("#!")
          ? Optional.of(Path.of(line.substring(2).strip().split("\\s", 2)[0]))
              .filter(Path::isAbsolute)
              .filter(Files::isRegularFile)
              .filter(Files::isExecutable)
          : Optional.empty();
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** Empty where there is nothing to read: a program need not be readable to run. */
  private static String firstLine(Path script) {
    if (!Files.isRegularFile(script)) {
      return "";
    }
    try (var in = Files.newInputStream(script)) {
      return new String(in.readNBytes(LONGEST), UTF_8).split("\n", 2)[0];
    } catch (IOException e) {
      return "";
    }
  }
}
