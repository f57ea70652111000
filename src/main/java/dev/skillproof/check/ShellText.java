package dev.skillproof.check;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads just enough of the shell's syntax to tell which programs a line of it runs. */
final class ShellText {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<comment>#[^\\n]*+)"
              + "|(?<redirect>[0-9&]?>>?&?[ \\t]*+(?<target>[^\\s;&|()]*+))"
              + "|(?<end>&&|\\|\\||[;&|()\\n])"
              + "|(?<word>(?:\\$\\([^)]*+\\)|`[^`]*+`|'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|\\\\.|[^\\s;&|()<>])++)",
          Pattern.DOTALL);

  private static final Pattern QUOTED = Pattern.compile("'([^']*+)'|\"([^\"]*+)\"|\\\\(.)");

  private ShellText() {}

  /**
   * The words of each command whose exit code can be the verdict. A command whose output is piped,
   * captured or saved is left out: it is what the line examines, not what judges.
   */
  static List<List<String>> decidingCommands(String text) {
    var commands = new ArrayList<List<String>>();
    var words = new ArrayList<String>();
    boolean examined = false;
    var tokens = TOKEN.matcher(text.replace("\\\n", "") + "\n");
    while (tokens.find()) {
      if (tokens.group("word") != null) {
        words.add(QUOTED.matcher(tokens.group()).replaceAll("$1$2$3"));
      } else if (tokens.group("redirect") != null) {
        examined |=
            !tokens.group().startsWith("2") && !tokens.group("target").matches("/dev/null|[0-9]");
      } else if (tokens.group("end") != null) {
        if (!examined && !tokens.group().equals("|")) {
          commands.add(List.copyOf(words));
        }
        words.clear();
        examined = false;
      }
    }
    return commands;
  }
}
