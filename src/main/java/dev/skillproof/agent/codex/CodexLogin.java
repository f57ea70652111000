package dev.skillproof.agent.codex;

import dev.skillproof.agent.driver.Cloud;
import dev.skillproof.agent.driver.Executable;
import dev.skillproof.agent.driver.Isolation;
import dev.skillproof.agent.driver.Login;
import dev.skillproof.agent.driver.Refusal;
import dev.skillproof.agent.driver.Setup;
import dev.skillproof.agent.driver.UserSettings;
import dev.skillproof.io.process.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.node.ObjectNode;

/** How the user's own Codex reaches its model. */
final class CodexLogin implements Login {
  private static final Pattern PROVIDER_VARIABLE =
      Pattern.compile("OPENAI_.*|CODEX_(API_KEY|ACCESS_TOKEN|CA_CERTIFICATE)");

  private final Environment caller;
  private final ObjectMapper toml;
  private final Path folder;
  private @Nullable JsonNode settings;

  CodexLogin(Environment caller, ObjectMapper toml) {
    this.caller = caller;
    this.toml = toml;
    this.folder = caller.get("CODEX_HOME").map(Path::of).orElse(caller.home().resolve(".codex"));
  }

  @Override
  public List<Path> files() {
    return List.of(tokens(), folder.resolve("config.toml"));
  }

  private Path tokens() {
    return folder.resolve("auth.json");
  }

  @Override
  public boolean exists(Executable executable) throws Refusal {
    var provider = chosenProvider();
    if (provider.isObject() && !provider.path("requires_openai_auth").asBoolean(false)) {
      return !provider.has("env_key")
          || caller.get(provider.path("env_key").asString("")).isPresent();
    }
    return key().isPresent() || executable.succeeds(caller, "login", "status");
  }

  /** Codex itself does not look at OPENAI_API_KEY, which is what most people have. */
  private Optional<String> key() {
    return caller
        .get("CODEX_API_KEY")
        .or(() -> caller.get("OPENAI_API_KEY").filter(_ -> !Files.exists(tokens())));
  }

  boolean hasOwnProvider() throws Refusal {
    return settings().has("model_provider") || settings().has("openai_base_url");
  }

  /** Those of the user's settings that choose the model and lead to it. */
  ObjectNode providerSettings() throws Refusal {
    var kept =
        UserSettings.only(
            settings(),
            "model",
            "model_provider",
            "model_reasoning_effort",
            "model_context_window",
            "openai_base_url",
            "chatgpt_base_url");
    if (chosenProvider().isObject()) {
      kept.putObject("model_providers").set(providerName(), chosenProvider().deepCopy());
    }
    return kept;
  }

  @Override
  public JsonNode modelSettings() throws Refusal {
    return UserSettings.only(settings(), "model", "model_provider", "model_reasoning_effort");
  }

  void link(Setup setup, Path home) throws IOException {
    setup.linkLogin(home.resolve("auth.json"), tokens());
  }

  ObjectNode lend(Isolation isolation, Path home) throws IOException, Refusal {
    var provider = chosenProvider();
    var named =
        Stream.concat(
                Stream.of(provider.path("env_key")),
                provider.path("env_http_headers").valueStream())
            .map(name -> name.asString(""))
            .toList();
    isolation.provide(caller.only(PROVIDER_VARIABLE.asMatchPredicate().or(named::contains)));
    if (providerName().equals("amazon-bedrock")) {
      isolation.provide(Cloud.AWS, caller);
    }
    var key = key();
    if (key.isPresent()) {
      isolation.provide(Environment.EMPTY.with("CODEX_API_KEY", key.get()));
    } else {
      link(isolation, home);
    }
    return providerSettings();
  }

  private String providerName() throws Refusal {
    return settings().path("model_provider").asString("openai");
  }

  private JsonNode chosenProvider() throws Refusal {
    return settings().path("model_providers").path(providerName());
  }

  private synchronized JsonNode settings() throws Refusal {
    if (settings == null) {
      settings = UserSettings.read(folder.resolve("config.toml"), toml);
    }
    return settings;
  }
}
