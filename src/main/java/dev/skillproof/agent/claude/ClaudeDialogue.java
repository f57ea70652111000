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
  private static final Pattern COMMAND = Pattern.compile("<command-name>/?([^<]+)</command-name>");

  final List<String> skills;
  final List<String> servers;
  final RunningTotal total = new RunningTotal();

  private final List<String> args;
  private final @Nullable Path config;
  private boolean begun;
  private String sessionId = "";
  private long sessionRead;

  /** {@code config} holds the session files; null where none are written. */
  ClaudeDialogue(
      List<String> args, @Nullable Path config, List<String> skills, List<String> servers) {
    this.args = args;
    this.config = config;
    this.skills = skills;
    this.servers = servers;
  }

  @Override
  public Exchange next(String prompt, @Nullable String invoke, TurnLog log) {
    var all = new ArrayList<>(args);
    if (begun) {
      all.addAll(sessionId.isEmpty() ? List.of("--continue") : List.of("--resume", sessionId));
    }
    begun = true;
    var input = invoke == null ? prompt : "/" + invoke + "\n\n" + prompt;
    return new Exchange(all, input, new ClaudeReader(log, this, invoke));
  }

  void identify(String id) {
    if (!id.equals(sessionId) && id.matches("\\w[\\w-]*")) {
      sessionId = id;
      sessionRead = 0;
    }
  }

  /**
   * The skills that a slash command has injected since the last call, of which standard output
   * shows nothing. There is no answer where the CLI wrote no session file.
   */
  Optional<Set<String>> injectedSkills() throws IOException {
    if (config == null || !Files.isDirectory(config.resolve("projects"))) {
      return Optional.empty();
    }
    var file =
        Tree.children(config.resolve("projects")).stream()
            .map(project ->
                config.resolve("projects").resolve(project).resolve(sessionId + ".jsonl"))
            .filter(Files::exists)
            .findFirst();
    if (file.isEmpty()) {
      return Optional.empty();
    }
    var injected = new HashSet<String>();
    var previous = new AtomicReference<>("");
    sessionRead =
        Lines.ofSessionFile(
            file.get(),
            sessionRead,
            entry -> {
              if (StreamReader.text(entry.path("type")).equals("user")) {
                var text = StreamReader.text(entry.path("message").path("content"));
                var command = COMMAND.matcher(requireNonNull(previous.getAndSet(text)));
                if (entry.path("isMeta").asBoolean(false)
                    && text.startsWith(ClaudeReader.SKILL_BODY)
                    && command.find()) {
                  injected.add(command.group(1));
                }
              }
            });
    return Optional.of(injected);
  }

  /** The skill that the CLI's echo of a prompt shows it to have resolved. */
  Optional<String> commandIn(String echo) {
    return COMMAND
        .matcher(echo)
        .results()
        .findFirst()
        .map(command -> command.group(1))
        .filter(skills::contains);
  }
}
