package dev.skillproof.agent.claude;

import dev.skillproof.agent.scripted.Dialect;
import dev.skillproof.agent.scripted.Move;
import dev.skillproof.io.document.Json;
import dev.skillproof.script.Step;
import java.nio.file.Path;
import tools.jackson.databind.node.ObjectNode;

/** A script's steps as Claude Code's tools. */
record ClaudeDialect(Path folder) implements Dialect {
  @Override
  public Move moveFor(Step action) {
    return switch (action) {
      case Step.LoadSkill(var skill) -> Move.call("Skill", Json.object().put("skill", skill));
      case Step.Read(var path) -> Move.call("Read", file(path));
      case Step.Shell(var command) -> Move.call("Bash", Json.object().put("command", command));
      case Step.Write(var path, var text) -> Move.call("Write", file(path).put("content", text));
      case Step.Edit(var path, var old, var replacement) ->
          Move.call("Edit", file(path).put("old_string", old).put("new_string", replacement));
      case Step.Mcp(var server, var tool, var args) ->
          Move.call(("mcp__" + server + "__" + tool).replaceAll("[^\\w-]", "_"), args);
      case Step.Say _, Step.User _ ->
          throw new IllegalArgumentException("not an action: " + action);
    };
  }

  private ObjectNode file(String path) {
    return Json.object().put("file_path", folder.resolve(path).toString());
  }

  /** The Skill tool refuses a skill that is not on offer, which is evidence enough. */
  @Override
  public boolean offers(String request, String skill) {
    return true;
  }
}
