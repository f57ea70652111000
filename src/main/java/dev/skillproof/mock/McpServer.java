package dev.skillproof.mock;

import java.util.List;
import java.util.Map;

/** An MCP server as an agent's configuration names it. */
public sealed interface McpServer {
  String name();

  record Stdio(String name, List<String> argv, Map<String, String> env) implements McpServer {
    public Stdio {
      argv = List.copyOf(argv);
      env = Map.copyOf(env);
    }
  }

  record Http(String name, String url) implements McpServer {}
}
