package dev.skillproof.agent.claude;

import dev.skillproof.agent.TurnLog;
import dev.skillproof.agent.driver.Dialogue;
import dev.skillproof.agent.driver.RunningTotal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One session of Claude Code. */
final class ClaudeDialogue implements Dialogue {

  final List<String> skills;
  final List<String> servers;
  final ClaudeSession session;
  final RunningTotal total = new RunningTotal();

  private final List<String> args;

  private boolean begun;

  /** {@code config} holds the session files; null where none are written. */
  ClaudeDialogue(
      List<String> args, @Nullable Path config, List<String> skills, List<String> servers) {
    this.args = args;
    this.session = new ClaudeSession(config);
    this.skills = skills;
    this.servers = servers;
  }

  @Override
  public Exchange next(String prompt, @Nullable String invoke, TurnLog log) {
    var all = new ArrayList<>(args);
    if (begun) {
      all.addAll(
          session.id().isEmpty() ? List.of("--continue") : List.of("--resume", session.id()));
    }
    begun = true;
    var input = invoke == null ? prompt : "/" + invoke + "\n\n" + prompt;
    return new Exchange(all, input, new ClaudeReader(log, this, invoke));
  }
}
