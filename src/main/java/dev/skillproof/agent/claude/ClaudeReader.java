package dev.skillproof.agent.claude;

import static java.util.stream.Collectors.joining;

import dev.skillproof.agent.Attempt;
import dev.skillproof.agent.Failures;
import dev.skillproof.agent.TurnLog;
import dev.skillproof.agent.driver.StreamReader;
import dev.skillproof.evidence.SkillLoad;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads Claude Code's {@code stream-json}. */
final class ClaudeReader extends StreamReader {
  static final String SKILL_BODY = "Base directory for this skill: ";

  private static final String NAME = ClaudeCode.PRODUCT.name();

  /** The model of a message that the CLI wrote itself, such as an error. */
  private static final String SYNTHETIC = "<synthetic>";

  private static final String FORKED_COMMAND = "forked-command-";

  private final ClaudeDialogue dialogue;
  private final @Nullable String invoke;
  private final ClaudeUsage usage = new ClaudeUsage();
  private int unanswered;

  /** Null until the CLI has listed its skills. */
  private @Nullable Set<String> listed;

  ClaudeReader(TurnLog log, ClaudeDialogue dialogue, @Nullable String invoke) {
    super(log);
    this.dialogue = dialogue;
    this.invoke = invoke;
  }

  @Override
  protected boolean read(String type, JsonNode event) {
    switch (type) {
      case "system" -> system(event);
      case "assistant" -> assistant(event);
      case "user" -> user(event);
      case "result" -> result(event);
      case "stream_event",
          "rate_limit_event",
          "tool_progress",
          "tool_use_summary",
          "auth_status",
          "prompt_suggestion",
          "keep_alive" -> {}
      default -> {
        return false;
      }
    }
    return true;
  }

  private void system(JsonNode event) {
    var subtype = text(event.path("subtype"));
    if (subtype.equals("init")) {
      init(event);
    } else if (subtype.equals("api_retry")
        && event.path("error_status").asInt(0) == 401
        && event.path("attempt").asInt(0) > 1) {
      // One retry may follow a token refresh. The rest only take minutes.
      giveUp(ClaudeCode.PRODUCT, "the API refused the credential (401)");
    }
  }

  private void init(JsonNode event) {
    // A sub-agent in the background gives a second init, with a result of its own.
    unanswered++;
    setClosed(false);
    dialogue.identify(text(event.path("session_id")));
    log.model(text(event.path("model")));
    if (event.path("skills").isArray()) {
      listed =
          Stream.concat(
                  event.path("skills").valueStream(), event.path("slash_commands").valueStream())
              .map(StreamReader::text)
              .collect(Collectors.toSet());
      if (invoke != null && !listed.contains(invoke)) {
        abort(Failures.skillDropped(NAME, invoke));
      }
    }
    for (var server : event.path("mcp_servers")) {
      var name = text(server.path("name"));
      var status = textOr(server.path("status"), "connected");
      if (dialogue.servers.contains(name)
          && !status.equals("connected")
          && !status.equals("pending")) {
        abort(Failures.mcpNotConnected(NAME, name, "its status is `" + status + "`"));
      }
    }
  }

  private void assistant(JsonNode event) {
    setClosed(false);
    var message = event.path("message");
    boolean subagent = event.hasNonNull("parent_tool_use_id");
    boolean speaks = !subagent && !text(message.path("model")).equals(SYNTHETIC);
    if (speaks) {
      log.model(text(message.path("model")));
    }
    for (var block : message.path("content")) {
      var type = text(block.path("type"));
      if (type.endsWith("tool_use")) {
        log.started(
            text(block.path("id")),
            attempt(block, event.path("tool_use_meta")).bySubagent(subagent));
      } else if (type.endsWith("tool_result")) {
        toolResult(block);
      } else if (type.equals("text") && speaks) {
        log.said(text(block.path("text")));
      } else if (!type.equals("text") && !type.endsWith("thinking")) {
        log.unknownEvent(type);
      }
    }
  }

  private Attempt attempt(JsonNode block, JsonNode metadata) {
    var attempt = Attempt.named(text(block.path("name")), block.path("input"), dialogue.servers);
    var server = attempt.server();
    for (var tool : metadata) {
      // An MCP tool's name is respelled for the model where it has a dot, say.
      if (server != null && tool.path("id").equals(block.path("id"))) {
        return Attempt.mcp(
            server,
            textOr(tool.path("tool_name"), attempt.tool()),
            attempt.nativeTool(),
            attempt.args());
      }
    }
    return attempt;
  }

  private void user(JsonNode event) {
    var content = event.path("message").path("content");
    var parent = text(event.path("parent_tool_use_id"));
    if (event.path("isReplay").asBoolean(false)) {
      dialogue.commandIn(text(content)).ifPresent(skill -> log.loaded(skill, SkillLoad.EXPLICIT));
    } else if (parent.startsWith(FORKED_COMMAND) && text(content).startsWith(SKILL_BODY)) {
      log.loaded(parent.substring(FORKED_COMMAND.length()), SkillLoad.EXPLICIT);
    }
    for (var block : content) {
      if (text(block.path("type")).equals("tool_result")) {
        toolResult(
            event.path("tool_use_result").path("success").asBoolean(true)
                ? block
                : ((ObjectNode) block).put("is_error", true));
      }
    }
  }

  private void toolResult(JsonNode block) {
    var id = text(block.path("tool_use_id"));
    boolean ok = !block.path("is_error").asBoolean(false);
    log.ended(id, ok, text(block.path("content")));
    log.attempt(id)
        .filter(call -> ok && call.nativeTool().equals(Attempt.SKILL))
        .map(call -> text(call.args().path("skill")).strip().replaceFirst("^/", ""))
        .filter(skill -> !skill.isEmpty())
        .ifPresent(skill -> log.loaded(skill, Attempt.SKILL));
  }

  private void result(JsonNode event) {
    setClosed(--unanswered <= 0);
    dialogue.identify(text(event.path("session_id")));
    usage.add(event);
    var subtype = text(event.path("subtype"));
    if (event.path("is_error").asBoolean(false) || subtype.startsWith("error")) {
      var errors =
          event.path("errors").valueStream().map(StreamReader::text).collect(joining("; "));
      var message = textOr(event.path("result"), errors.isBlank() ? subtype : errors);
      var status = event.path("api_error_status").asString("");
      setError(message.contains(status) ? message : message + " (status " + status + ")");
    } else if (event.path("result").isString()) {
      log.said(text(event.path("result")));
    }
  }

  @Override
  protected void finish(String stderr) throws IOException {
    log.usedInAll(usage.ofTurn(dialogue.total, log.turn() == 1));
    if (dialogue.skills.isEmpty()) {
      return;
    }
    var injected = dialogue.injectedSkills();
    injected.ifPresent(skills -> skills.forEach(skill -> log.loaded(skill, SkillLoad.EXPLICIT)));
    if (invoke == null || log.hasLoaded(invoke)) {
      return;
    }
    if (injected.isEmpty() && listed != null && listed.contains(invoke)) {
      // With no session file to look at: a command that is listed, at the start of a prompt,
      // resolves.
      log.loaded(invoke, SkillLoad.EXPLICIT);
    } else if (injected.isPresent() && log.turn() == 1 && hasSucceeded()) {
      abort(Failures.skillDropped(NAME, invoke));
    }
  }
}
