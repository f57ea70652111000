package dev.skillproof.agent.pi;

import dev.skillproof.agent.scripted.Dialect;
import dev.skillproof.agent.scripted.Move;
import dev.skillproof.io.document.Json;
import dev.skillproof.script.Step;
import dev.skillproof.world.World;
import java.nio.file.Path;
import tools.jackson.databind.node.ObjectNode;

/** A script's steps as Pi's tools. */
record PiDialect(Path folder) implements Dialect {
  @Override
  public Move moveFor(Step action) {
    return switch (action) {
      case Step.LoadSkill(var skill) ->
          Move.call("read", file(World.AGENTS_SKILLS + "/" + skill + "/SKILL.md"));
      case Step.Read(var path) -> Move.call("read", file(path));
      case Step.Shell(var command) -> Move.call("bash", Json.object().put("command", command));
      case Step.Write(var path, var text) -> Move.call("write", file(path).put("content", text));
      case Step.Edit(var path, var old, var replacement) -> {
        var args = file(path);
        args.putArray("edits").addObject().put("oldText", old).put("newText", replacement);
        yield Move.call("edit", args);
      }
      case Step.Mcp(var server, var tool, var args) ->
          Move.call(PiReader.mcpName(server, tool), args);
      case Step.Say _, Step.User _ ->
          throw new IllegalArgumentException("not an action: " + action);
    };
  }

  private ObjectNode file(String path) {
    return Json.object().put("path", folder.resolve(path).toString());
  }

  @Override
  public boolean offers(String request, String skill) {
    return request.contains("/" + skill + "/SKILL.md</location>");
  }
}
