package dev.skillproof.skillset.render;

import dev.skillproof.skillset.source.Document;
import java.util.regex.Pattern;

/** Translates a body that was written for Claude. */
final class Dialect {
  private static final Pattern MENTION = Pattern.compile("(?<!\\S)@([a-z0-9][a-z0-9-]{2,})");

  private Dialect() {}

  static String forCodex(Document document, String body) {
    if (!document.claudeDialect()) {
      return body;
    }
    var moved =
        body.replace("CLAUDE.md", "AGENTS.md")
            .replace(".claude/skills", ".agents/skills")
            .replace(".claude/", ".codex/");
    return MENTION.matcher(moved).replaceAll("the `$1` agent");
  }
}
