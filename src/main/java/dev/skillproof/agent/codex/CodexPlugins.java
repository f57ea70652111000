package dev.skillproof.agent.codex;

import dev.skillproof.agent.driver.Inheritance;
import dev.skillproof.agent.driver.Refusal;
import dev.skillproof.io.document.Json;
import dev.skillproof.io.process.Exit;
import dev.skillproof.io.text.Text;
import dev.skillproof.io.tree.Publish;
import dev.skillproof.io.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;

/** Codex loads a plugin only once it is installed from a marketplace, so a local one is made. */
final class CodexPlugins {
  private static final String MARKETPLACE = "skillproof";

  private CodexPlugins() {}

  /** Installs the probe's plugins in the {@code CODEX_HOME} that it has been given. */
  static void install(Inheritance inheritance) throws IOException, Refusal {
    var bundles = inheritance.profile().plugins();
    if (bundles.isEmpty()) {
      return;
    }
    var folder = inheritance.profile().scratch().resolve("marketplace");
    var marketplace = Json.object().put("name", MARKETPLACE);
    for (var bundle : bundles.entrySet()) {
      var path = "./plugins/" + bundle.getKey();
      Tree.of(bundle.getValue()).copyTo(Files.createDirectories(folder.resolve(path).normalize()));
      marketplace
          .withArrayProperty("plugins")
          .addObject()
          .put("name", bundle.getKey())
          .putObject("source")
          .put("source", "local")
          .put("path", path);
    }
    Publish.file(
        Files.createDirectories(folder.resolve(".agents/plugins")).resolve("marketplace.json"),
        Json.pretty(marketplace));
    run(inheritance, "plugin", "marketplace", "add", folder.toString());
    for (var id : bundles.keySet()) {
      run(inheritance, "plugin", "add", id + "@" + MARKETPLACE);
    }
  }

  private static void run(Inheritance inheritance, String... args) throws Refusal {
    var done =
        inheritance
            .executable()
            .run(inheritance.profile().scratch(), inheritance.environment(), args);
    // A CLI that cannot start at all is reported by the turn, with its own failure class.
    if (!done.exit().succeeded() && !(done.exit() instanceof Exit.NotStarted)) {
      throw new Refusal(
          "Codex plugins are unavailable: `codex "
              + String.join(" ", args)
              + "` "
              + done.exit().describe()
              + ": "
              + Text.clip(done.stderr().strip(), 600),
          "See that this Codex has the `plugin` command, and that the plugin's manifest is valid.");
    }
  }
}
