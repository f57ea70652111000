package dev.skillproof.skillset.render;

import dev.skillproof.skillset.source.Plugin;
import dev.skillproof.skillset.source.Target;
import java.util.List;

/** A file or folder beside a plugin's skills, and what each target does with it. */
record Companion(String source, Use claude, Use codex, Use cursor) {
  sealed interface Use {}

  /** Copied to {@code path}, with a manifest entry whose {@code key} may be dotted. */
  record Listed(String path, String key, String value) implements Use {}

  enum Unlisted implements Use {
    COPIED,
    LEFT_OUT,
    UNSUPPORTED
  }

  private static final Use COPY = Unlisted.COPIED;
  private static final Use NONE = Unlisted.LEFT_OUT;
  private static final Use REFUSE = Unlisted.UNSUPPORTED;

  private static final Companion MCP =
      new Companion(
          Plugin.MCP_FILE,
          listed("mcpServers", "./.mcp.json"),
          listed("mcpServers", "./.mcp.json"),
          listed("mcpServers", "./mcp.json"));

  static final List<Companion> ALL =
      List.of(
          new Companion("README.md", COPY, COPY, COPY),
          new Companion("assets", COPY, COPY, COPY),
          new Companion("scripts", COPY, COPY, COPY),
          new Companion("src", COPY, COPY, COPY),
          new Companion(
              "commands",
              listed("commands", "./commands"),
              NONE,
              listed("commands", "./commands/")),
          new Companion(
              "agents", listed("agents", "./agents"), REFUSE, listed("agents", "./agents/")),
          new Companion("rules", NONE, NONE, listed("rules", "./rules/")),
          MCP,
          new Companion(".app.json", NONE, listed("apps", "./.app.json"), NONE),
          new Companion("bin", COPY, REFUSE, REFUSE),
          new Companion(".lsp.json", listed("lspServers", "./.lsp.json"), NONE, NONE),
          new Companion("output-styles", listed("outputStyles", "./output-styles/"), NONE, NONE),
          new Companion("themes", listed("experimental.themes", "./themes/"), NONE, NONE),
          new Companion(
              "monitors", listed("experimental.monitors", "./monitors/monitors.json"), NONE, NONE));

  /** The entry's first segment is where the files go. */
  private static Listed listed(String key, String value) {
    return new Listed(value.split("/", -1)[1], key, value);
  }

  static String mcpFile(Target target) {
    return ((Listed) MCP.use(target)).path();
  }

  Use use(Target target) {
    return switch (target) {
      case CLAUDE -> claude;
      case CODEX -> codex;
      case CURSOR -> cursor;
    };
  }
}
