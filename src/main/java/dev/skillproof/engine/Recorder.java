package dev.skillproof.engine;

import dev.skillproof.evidence.Evidence;
import dev.skillproof.evidence.FileChange;
import dev.skillproof.evidence.SkillLoad;
import dev.skillproof.evidence.ToolCall;
import dev.skillproof.evidence.Turn;
import dev.skillproof.io.document.Json;
import dev.skillproof.io.text.ShellWords;
import dev.skillproof.script.Script;
import dev.skillproof.script.Step;
import dev.skillproof.store.Capture;
import dev.skillproof.store.TrialFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Turns what a trial did into the script that does it again. */
final class Recorder {
  private final Evidence evidence;
  private final TrialFolder kept;
  private final Map<String, String> mockVariables;
  private final List<Step> steps = new ArrayList<>();
  private final SortedSet<String> leftOut = new TreeSet<>();

  /** {@code leftOut} names the tools whose calls a script has no step for. */
  record Recorded(Script script, SortedSet<String> leftOut) {}

  private Recorder(Capture capture, Map<String, String> mockVariables) {
    this.evidence = capture.evidence();
    this.kept = new TrialFolder(capture.changes());
    this.mockVariables = mockVariables;
  }

  static Recorded record(
      Capture capture, Map<String, String> mockVariables, boolean userIsSimulated) {
    var recorder = new Recorder(capture, mockVariables);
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
    // Each CLI loads a skill in its own way, and this one step stands for all of them.
    evidence.skillsLoaded().stream()
        .filter(load ->
            load.turn() == turn.turn()
                && load.delivery() == SkillLoad.Delivery.NATIVE
                && !load.source().equals(SkillLoad.EXPLICIT))
        .map(SkillLoad::skill)
        .distinct()
        .forEach(skill -> steps.add(new Step.LoadSkill(skill)));
    evidence.toolCalls().stream().filter(call -> call.turn() == turn.turn()).forEach(this::call);
    steps.add(new Step.Say(relative(turn.text())));
  }

  private void call(ToolCall call) {
    if (call.server() != null) {
      steps.add(
          new Step.Mcp(
              call.server(), call.tool(), Json.MAPPER.readTree(relative(call.args().toString()))));
      return;
    }
    var path =
        text(call.args(), "path")
            .filter(name -> !name.startsWith("/") && !Path.of(name).normalize().startsWith(".."));
    switch (call.tool()) {
      case "Bash" ->
          text(call.args(), "command")
              .map(this::portable)
              .map(Step.Shell::new)
              .ifPresent(steps::add);
      case "Read" -> path.filter(_ -> call.ok()).map(Step.Read::new).ifPresent(steps::add);
      case "Write", "Edit" -> path.filter(_ -> call.ok()).ifPresent(name -> change(name, call));
      case "Skill" -> {}
      default -> leftOut.add(call.tool());
    }
  }

  private void change(String path, ToolCall call) {
    var args = call.args();
    var content = text(args, "content", "text");
    var edits = args.has("edits") ? args.path("edits").valueStream().toList() : List.of(args);
    var replacements = edits.stream().flatMap(edit -> replacement(path, edit).stream()).toList();
    if (call.tool().equals("Write") && content.isPresent()) {
      steps.add(new Step.Write(path, relative(content.get())));
    } else if (!edits.isEmpty() && replacements.size() == edits.size()) {
      steps.addAll(replacements);
    } else {
      asLeft(path);
    }
  }

  private Optional<Step> replacement(String path, JsonNode edit) {
    var old =
        text(edit, "old_string", "oldText", "old")
            .filter(text -> !text.isEmpty() && !edit.path("replace_all").asBoolean(false));
    return old.flatMap(from ->
        text(edit, "new_string", "newText", "new")
            .map(to -> new Step.Edit(path, relative(from), relative(to))));
  }

  /** Where the stream says only that a file changed, the step writes what the file came to hold. */
  private void asLeft(String path) {
    var change =
        evidence.filesWritten().stream().filter(each -> each.path().equals(path)).findFirst();
    var file = change.flatMap(kept::after);
    if (change.isPresent() && change.get().op() == FileChange.Op.DELETE) {
      steps.add(new Step.Shell(ShellWords.join(List.of("rm", "-f", "--", path))));
    } else if (file.isPresent()) {
      try {
        steps.add(new Step.Write(path, relative(Files.readString(file.get()))));
      } catch (IOException e) {
        leftOut.add("the change to " + path);
      }
    } else {
      leftOut.add("the change to " + path);
    }
  }

  /** A mock's port, like the World's place, is different in every trial. */
  private String portable(String command) {
    var world = evidence.run().worldPath();
    // After a `cd`, a relative path would start from the wrong folder.
    boolean wanders =
        Pattern.compile("\\bcd\\s+(?!\"?" + Pattern.quote(world) + "/?\"?\\s*(&&|;|$))")
            .matcher(command)
            .find();
    var text =
        wanders && command.contains(world)
            ? "WORLD=$PWD; " + expanding(command, world, "WORLD")
            : relative(command);
    for (var variable : mockVariables.entrySet()) {
      text =
          variable.getValue().startsWith("http")
              ? expanding(text, variable.getValue(), variable.getKey())
              : text;
    }
    return text;
  }

  /**
   * Puts a variable for each {@code literal}, stepping out of single quotes where it stands inside
   * them.
   */
  private static String expanding(String command, String literal, String variable) {
    var out = new StringBuilder();
    char quote = 0;
    for (int i = 0; i < command.length(); i++) {
      char c = command.charAt(i);
      if (command.startsWith(literal, i)) {
        out.append(quote == '\'' ? "'\"${" + variable + "}\"'" : "${" + variable + "}");
        i += literal.length() - 1;
      } else if (c == '\\' && quote != '\'' && i + 1 < command.length()) {
        out.append(c).append(command.charAt(++i));
      } else {
        quote = quote == 0 && (c == '\'' || c == '"') ? c : quote == c ? 0 : quote;
        out.append(c);
      }
    }
    return out.toString();
  }

  private String relative(String text) {
    return text.replace(evidence.run().worldPath(), ".");
  }

  private static Optional<String> text(JsonNode args, String... names) {
    return Stream.of(names).flatMap(name -> args.path(name).stringValueOpt().stream()).findFirst();
  }
}
