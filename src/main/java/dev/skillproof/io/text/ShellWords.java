package dev.skillproof.io.text;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Writes and reads words as a POSIX shell does. */
public final class ShellWords {
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_./:=@%+,-]+");

  private ShellWords() {}

  public static String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  public static String join(List<String> words) {
    return words.stream().map(ShellWords::quote).collect(joining(" "));
  }

  /** The words of a command line, with nothing expanded; none where a quote is left open. */
  public static List<String> split(String line) {
    var words = new ArrayList<String>();
    var word = new StringBuilder();
    boolean inWord = false;
    char quote = 0;
    int at = 0;
    while (at < line.length()) {
      char c = line.charAt(at++);
      if (c == '\\'
          && quote != '\''
          && at < line.length()
          && (quote == 0 || "$`\"\\".indexOf(line.charAt(at)) >= 0)) {
        word.append(line.charAt(at++));
      } else if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
        quote = quote == 0 ? c : 0;
      } else if (quote == 0 && Character.isWhitespace(c)) {
        if (inWord) {
          words.add(word.toString());
          word.setLength(0);
        }
        inWord = false;
        continue;
      } else {
        word.append(c);
      }
      inWord = true;
    }
    if (inWord) {
      words.add(word.toString());
    }
    return quote == 0 ? words : List.of();
  }
}
