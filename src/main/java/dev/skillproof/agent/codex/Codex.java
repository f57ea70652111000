package dev.skillproof.agent.codex;

import dev.skillproof.agent.Attempt;
import dev.skillproof.agent.WorldFiles;
import dev.skillproof.agent.driver.Cli;
import dev.skillproof.agent.driver.Dialogue;
import dev.skillproof.agent.driver.Inheritance;
import dev.skillproof.agent.driver.Isolation;
import dev.skillproof.agent.driver.Login;
import dev.skillproof.agent.driver.Product;
import dev.skillproof.agent.driver.Refusal;
import dev.skillproof.agent.driver.Setup;
import dev.skillproof.agent.scripted.Dialect;
import dev.skillproof.agent.scripted.ScriptedModel;
import dev.skillproof.io.document.Json;
import dev.skillproof.io.process.Environment;
import dev.skillproof.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** Codex's command line and configuration. */
public final class Codex implements Cli {
  static final Product PRODUCT =
      new Product(
          "codex",
          "codex",
          "CODEX",
          "Install it with `npm install -g @openai/codex`",
          "Log in with `codex login`, or set CODEX_API_KEY. A login in the system's keyring cannot be used: keep it in a file.",
          List.of(Attempt.READ, Attempt.SKILL));

  private final TomlMapper toml = new TomlMapper();
  private final CodexLogin login;

  public Codex(Environment caller) {
    this.login = new CodexLogin(caller, toml);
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
    return Optional.of(new CodexDialect(new WorldFiles(world.folder())));
  }

  @Override
  public Dialogue isolated(Isolation isolation) throws IOException, Refusal {
    var home = Files.createDirectories(isolation.world().home().resolve(".codex"));
    var scripted = isolation.scriptedModel();
    var config =
        new CodexConfig(
            scripted.isPresent()
                ? scriptedProvider(scripted.get(), isolation)
                : login.lend(isolation, home));
    config.isolate(isolation, home);
    if (isolation.isToolless()) {
      config.removeTools(isolation.executable(), home);
    }
    write(config.tree(), home, isolation);
    var args = isolation.arguments(List.of("exec", "--json", "--skip-git-repo-check"));
    // The first would lose the session and the evidence in it, the second the mocks.
    args.removeAll(List.of("--ephemeral", "--ignore-user-config"));
    return new CodexDialogue(
        args,
        isolation.world().folder(),
        new Rollouts(home),
        isolation.skillNames(),
        isolation.serverNames());
  }

  private static ObjectNode scriptedProvider(String url, Isolation isolation) {
    isolation.provide(Environment.EMPTY.with("SCRIPTED_MODEL_KEY", ScriptedModel.KEY));
    var config = Json.object().put("model_provider", "scripted");
    config
        .putObject("model_providers")
        .putObject("scripted")
        .put("name", "scripted")
        .put("base_url", url + "/v1")
        .put("env_key", "SCRIPTED_MODEL_KEY")
        .put("wire_api", "responses");
    return config;
  }

  private void write(JsonNode config, Path home, Setup setup) throws IOException {
    Files.writeString(home.resolve("config.toml"), toml.writeValueAsString(config));
    setup.set("CODEX_HOME", home.toString());
  }

  @Override
  public Dialogue inherited(Inheritance inheritance) throws IOException, Refusal {
    var profile = inheritance.profile();
    var usual =
        new ArrayList<>(List.of("exec", "--cd", profile.folder().toString(), "--ephemeral"));
    // Ignoring the configuration would lose a provider of the user's own, and any plugin.
    if (profile.plugins().isEmpty() && !login.hasOwnProvider()) {
      usual.add("--ignore-user-config");
    } else {
      var home = Files.createDirectories(profile.scratch().resolve("codex-home"));
      login.link(inheritance, home);
      write(new CodexConfig(login.providerSettings()).tree(), home, inheritance);
      CodexPlugins.install(inheritance);
    }
    usual.addAll(
        List.of(
            "--json",
            "--skip-git-repo-check",
            "--output-last-message",
            inheritance.claimAnswerFile().toString()));
    return new CodexDialogue(
        inheritance.arguments(usual), profile.folder(), null, List.of(), List.of());
  }
}
