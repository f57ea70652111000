package dev.skillproof.testing;

import java.nio.file.Files;
import java.util.List;

/** Shell scripts that stand in for Claude Code by printing its closing event. */
public final class StandIn {
  private StandIn() {}

  /**
   * Installs {@code body} as {@code claude}. It finds its prompt in {@code $prompt}, ends its turn
   * with {@code say TEXT}, and has each start counted by {@link #starts}.
   */
  public static Project claude(Project project, String body) {
    return project.program(
        "claude",
        """
        [ "$1" = --version ] && { cat '%1$s/version' 2>/dev/null; exit; }
        prompt=$(cat)
        echo "$*" >> '%1$s/starts'
        say() { printf '{"type":"result","subtype":"success","is_error":false,"result":"%%s","usage":{"input_tokens":90,"output_tokens":10}}\\n' "$1"; }
        refuse() { printf '{"type":"result","subtype":"success","is_error":true,"api_error_status":%%s,"result":"API Error: %%s"}\\n' "$1" "$1"; exit 1; }
        %2$s\
        """
            .formatted(project.bin(), body));
  }

  /** The arguments of each start so far. */
  public static List<String> starts(Project project) {
    var log = project.bin().resolve("starts");
    return Files.exists(log) ? project.read(log.toString()).lines().toList() : List.of();
  }
}
