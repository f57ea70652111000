package dev.skillproof.agent.claude;





import static java.util.Objects.requireNonNull;

import dev.skillproof.agent.TurnLog;
import dev.skillproof.agent.driver.Dialogue;
import dev.skillproof.agent.driver.Lines;
import dev.skillproof.agent.driver.RunningTotal;
import dev.skillproof.agent.driver.StreamReader;
import dev.skillproof.io.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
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
      all.addAll(session.id().isEmpty() ? List.of("--continue") : List.of("--resume", session.id()));
    }
    begun = true;
    var input = invoke == null ? prompt : "/" + invoke + "\n\n" + prompt;
    return new Exchange(all, input, new ClaudeReader(log, this, invoke));
  }

}
