package dev.skillproof.script;

import tools.jackson.databind.JsonNode;

/** One step of a script. Paths are relative to the World. */
public sealed interface Step {
  record LoadSkill(String skill) implements Step {}

  record Read(String path) implements Step {}

  /** A non-zero exit is evidence, and the script goes on. */
  record Shell(String command) implements Step {}

  record Write(String path, String text) implements Step {}

  /** Replaces the one occurrence of {@code old}. */
  record Edit(String path, String old, String replacement) implements Step {}

  record Mcp(String server, String tool, JsonNode args) implements Step {}

  /** The agent's answer, which ends the turn. */
  record Say(String text) implements Step {}

  /** What a simulated user answers. */
  record User(String text) implements Step {}
}
