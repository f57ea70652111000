package dev.skillproof.agent.cursor;

import dev.skillproof.agent.Attempt;
import dev.skillproof.agent.TurnLog;
import dev.skillproof.agent.driver.Cli;
import dev.skillproof.agent.driver.Dialogue;
import dev.skillproof.agent.driver.Inheritance;
import dev.skillproof.agent.driver.Isolation;
import dev.skillproof.agent.driver.Login;
import dev.skillproof.agent.driver.Product;
import dev.skillproof.agent.scripted.Dialect;
import dev.skillproof.io.process.Environment;
import dev.skillproof.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Cursor's command line and configuration. */
public final class Cursor implements Cli {
  static final Product PRODUCT =
      new Product(
          "cursor",
          "cursor-agent",
          "CURSOR",
          "Install Cursor's CLI",
          "Log in with `cursor-agent login`, or set CURSOR_API_KEY.",
          List.of(Attempt.SKILL));

  private final CursorLogin login;

  public Cursor(Environment caller) {
    this.login = new CursorLogin(caller);
  }

  @Override
  public Product product() {
    return PRODUCT;
  }

  @Override
  public Login login() {
    return login;
  }

  @Override
  public Optional<Dialect> dialect(World world) {
    return Optional.empty();
  }

  @Override
  public Dialogue isolated(Isolation isolation) throws IOException {
    var world = isolation.world();
    var config = Files.createDirectories(world.home().resolve(".cursor"));
    isolation.set("CURSOR_CONFIG_DIR", config.toString());
    login.lend(isolation);
    // No way is known to give variables to the agent's commands alone.
    isolation.commandVariables().forEach(isolation::set);
    var usual =
        new ArrayList<>(
            List.of(
                "--print",
                "--output-format",
                "stream-json",
                "--trust",
                "--workspace",
                world.folder().toString()));
    usual.addAll(
        isolation.isToolless()
            ? List.of("--mode", "ask")
            : List.of("--force", "--sandbox", "disabled"));
    if (!isolation.serverNames().isEmpty()) {
      Files.writeString(config.resolve("mcp.json"), isolation.mcpConfiguration().toString());
      usual.add("--approve-mcps");
    }
    return new CursorDialogue(isolation.arguments(usual));
  }

  @Override
  public Dialogue inherited(Inheritance inheritance) {
    var usual =
        new ArrayList<>(
            List.of(
                "--print",
                "--output-format",
                "json",
                "--mode",
                "ask",
                "--trust",
                "--workspace",
                inheritance.profile().folder().toString()));
    usual.addAll(inheritance.pluginFlags());
    return new CursorDialogue(inheritance.arguments(usual));
  }

  private static final class CursorDialogue implements Dialogue {
    private final List<String> args;
    private String sessionId = "";

    CursorDialogue(List<String> args) {
      this.args = args;
    }

    @Override
    public Exchange next(String prompt, @Nullable String invoke, TurnLog log) {
      var all = new ArrayList<>(args);
      if (log.turn() > 1) {
        all.addAll(sessionId.isEmpty() ? List.of("--continue") : List.of("--resume", sessionId));
      }
      if (invoke != null) {
        log.note(
            "cursor does not show whether it resolved an explicit invocation, so that alone is no load");
      }
      return new Exchange(
          all,
          invoke == null ? prompt : "/" + invoke + "\n\n" + prompt,
          new CursorReader(log, id -> sessionId = id));
    }
  }
}
