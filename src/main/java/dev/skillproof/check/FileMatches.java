package dev.skillproof.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skillproof.js.JsRegex;

/** The file's text matches a regular expression now. */
public record FileMatches(String path, JsRegex regex) implements Check {
  static final String TYPE = "file.matches";

  /** The whole text is held in memory. */
  private static final int MAX_MEBIBYTES = 64;

  static Check read(Arguments arguments) {
    return new FileMatches(arguments.path(), arguments.regex());
  }

  @Override
  public String type() {
    return TYPE;
  }

  @Override
  public String label() {
    return path + " matches " + regex;
  }

  @Override
  public Verdict judge(Observation observation) {
    return WorldEntry.at(observation.world(), path)
        .judgeContent(
            MAX_MEBIBYTES,
            content -> {
              var text = new String(content.readAllBytes(), UTF_8).replaceFirst("^\ufeff", "");
              return OutputMatches.search(path, text, regex);
            });
  }
}
