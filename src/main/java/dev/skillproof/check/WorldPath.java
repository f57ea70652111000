package dev.skillproof.check;

import dev.skillproof.io.document.Value;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Optional;
import java.util.regex.Pattern;

/** Paths as checks hold them: relative to the World, normalised, with {@code /}. */
final class WorldPath {
  static final String ROOT = ".";

  private static final Pattern SHELL_ROOT = Pattern.compile("(~|\\$\\{?[A-Z_]+}?)(/.*)?");

  private WorldPath() {}

  static Optional<String> read(Value value) {
    return value
        .word()
        .flatMap(typed -> {
          var path = normalise(typed).filter(_ -> !SHELL_ROOT.matcher(typed).matches());
          if (path.isEmpty()) {
            return refuse(
                value,
                "leaves the World",
                "write it relative to the World's root, without `..`, `~` or variables");
          }
          return typed.contains("*")
              ? refuse(
                  value,
                  "is a pattern, and paths are literal",
                  "name a file, or a folder to cover all that is in it")
              : path;
        });
  }

  private static Optional<String> refuse(Value value, String problem, String hint) {
    value
        .diagnostics()
        .error(value.position(), "the path " + value.node().describe() + " " + problem, hint);
    return Optional.empty();
  }

  /** Nothing for a path that leaves the World. */
  static Optional<String> normalise(String typed) {
    try {
      var path = Path.of(typed).normalize();
      return path.isAbsolute() || path.startsWith("..")
          ? Optional.empty()
          : Optional.of(path.toString().isEmpty() ? ROOT : path.toString());
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** Whether {@code path} is {@code scope} or lies below it, however its accents are composed. */
  static boolean covers(String scope, String path) {
    return scope.equals(ROOT) || composed(path + "/").startsWith(composed(scope + "/"));
  }

  private static String composed(String path) {
    return Normalizer.normalize(path, Normalizer.Form.NFC);
  }

  static boolean isInGit(String path) {
    return ("/" + path + "/").contains("/.git/");
  }
}
