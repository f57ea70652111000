package dev.skillproof.agent.codex;

import dev.skillproof.agent.TurnLog;
import dev.skillproof.agent.driver.Dialogue;
import dev.skillproof.agent.driver.RunningTotal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread of Codex. */
final class CodexDialogue implements Dialogue {
  final Path folder;
  final @Nullable Rollouts rollouts;
  final List<String> skills;
  final List<String> servers;
  final RunningTotal total = new RunningTotal();
  String threadId = "";

  private final List<String> args;

  /** {@code rollouts} is null where none are written. */
  CodexDialogue(
      List<String> args,
      Path folder,
      @Nullable Rollouts rollouts,
      List<String> skills,
      List<String> servers) {
    this.args = args;
    this.folder = folder;
    this.rollouts = rollouts;
    this.skills = skills;
    this.servers = servers;
  }

  @Override
  public Exchange next(String prompt, @Nullable String invoke, TurnLog log) {
    var all = new ArrayList<>(args);
    if (log.turn() > 1) {
      // After the flags, because the subcommand itself takes only a few of them.
      all.addAll(List.of("resume", threadId.isEmpty() ? "--last" : threadId));
    }
    all.add("-");
    return new Exchange(
        all,
        invoke == null ? prompt : "$" + invoke + "\n\n" + prompt,
        new CodexReader(log, this, invoke));
  }
}
