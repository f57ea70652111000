package dev.skillproof.engine;

import static dev.skillproof.engine.FileSteps.text;

import dev.skillproof.evidence.Evidence;
import dev.skillproof.evidence.ToolCall;
import dev.skillproof.evidence.Turn;
import dev.skillproof.io.document.Json;
import dev.skillproof.io.text.ShellWords;
import dev.skillproof.script.Script;
import dev.skillproof.script.Step;
import dev.skillproof.store.Capture;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns what a trial did into the script that does it again. */
final class Recorder {
  /** A path or a command by which Pi or Codex loads a skill, and does nothing else. */
  private static final Pattern LOAD =
      Pattern.compile(
          "(?:(?:cat|sed -n '?1,\\d+p'?) )?['\"]?(?:\\./)?\\.(?:agents|claude)/skills/([^/\\s]+)/SKILL\\.md['\"]?");

  private final Evidence evidence;
  private final Portable portable;
  private final FileSteps files;
  private final List<Step> steps = new ArrayList<>();
  private final SortedSet<String> leftOut = new TreeSet<>();

  /** {@code leftOut} names what a script has no step for. */
  record Recorded(Script script, SortedSet<String> leftOut) {}

  private Recorder(Capture capture) {
    this.evidence = capture.evidence();
    this.portable = new Portable(evidence.run(), capture.addresses());
    this.files = new FileSteps(capture, portable);
  }

  static Recorded record(Capture capture, boolean userIsSimulated) {
    var recorder = new Recorder(capture);
    for (var turn : capture.evidence().turns()) {
      if (turn.role() == Turn.Role.AGENT) {
        recorder.turn(turn);
      } else if (turn.turn() > 1 && userIsSimulated) {
        recorder.steps.add(new Step.User(turn.text()));
      }
    }
    return new Recorded(new Script(recorder.steps), recorder.leftOut);
  }

  private void turn(Turn turn) {
    evidence.toolCalls().stream().filter(call -> call.turn() == turn.turn()).forEach(this::call);
    steps.add(new Step.Say(portable.text(turn.text())));
  }

  private void call(ToolCall call) {
    if (call.server() != null) {
      steps.add(
          new Step.Mcp(
              call.server(),
              call.tool(),
              Json.MAPPER.readTree(portable.text(call.args().toString()))));
      return;
    }
    var loaded = loadedBy(call);
    if (loaded.isPresent()) {
      // Each CLI loads a skill in its own way, and this one step stands for all of them.
      steps.add(new Step.LoadSkill(loaded.get()));
      return;
    }
    var path = text(call.args(), "path");
    switch (call.tool()) {
      case "Bash" ->
          text(call.args(), "command")
              .ifPresent(command -> shell(command, text(call.args(), "workdir")));
      case "Read" -> path.filter(Recorder::isInWorld).map(Step.Read::new).ifPresent(steps::add);
      case "Write", "Edit" ->
          path.filter(_ -> call.ok())
              .ifPresent(name ->
                  (isInWorld(name) ? files.of(name, call) : temporaryFile(name, call))
                      .ifPresentOrElse(steps::addAll, () -> leftOut.add("the change to " + name)));
      default -> leftOut.add(call.tool());
    }
  }

  private Optional<String> loadedBy(ToolCall call) {
    var named =
        call.tool().equals("Skill")
            ? text(call.args(), "skill", "command").map(name -> name.replaceFirst("^/|^.*:", ""))
            : text(call.args(), "command", "path")
                .map(portable::text)
                .map(LOAD::matcher)
                .filter(Matcher::matches)
                .map(match -> match.group(1));
    return named.filter(skill ->
        evidence.skillsLoaded().stream()
            .anyMatch(load ->
                load.skill().equals(skill)
                    && load.turn() == call.turn()
                    && load.source().equals(call.tool())));
  }

  private void shell(String command, Optional<String> folder) {
    steps.add(
        new Step.Shell(
            portable.command(
                folder.map(name -> "cd " + ShellWords.quote(name) + " && ").orElse("") + command)));
  }

  /**
   * Agents write a helper to a temporary folder and then run it. A file step stays in the World.
   */
  private Optional<List<Step>> temporaryFile(String path, ToolCall call) {
    var file = Path.of(path).normalize();
    if (!call.tool().equals("Write")
        || !(file.startsWith("/tmp") || file.startsWith(evidence.run().runDir()))) {
      return Optional.empty();
    }
    return text(call.args(), "content")
        .map(content ->
            List.of(
                new Step.Shell(
                    portable.command(
                        "mkdir -p "
                            + ShellWords.quote(String.valueOf(file.getParent()))
                            + " && printf %s "
                            + ShellWords.quote(content)
                            + " > "
                            + ShellWords.quote(file.toString())))));
  }

  private static boolean isInWorld(String path) {
    return !path.startsWith("/") && !Path.of(path).normalize().startsWith("..");
  }
}
