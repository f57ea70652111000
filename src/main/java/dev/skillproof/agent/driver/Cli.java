package dev.skillproof.agent.driver;

import dev.skillproof.agent.scripted.Dialect;
import dev.skillproof.io.document.Json;
import dev.skillproof.world.World;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** What is particular to one agent CLI. One instance serves a whole run, from many threads. */
public interface Cli {
  Product product();

  /** Files of the user's that may hold a credential for this CLI. */
  List<Path> loginFiles();

  boolean isLoggedIn(Executable executable) throws Refusal;

  /** Those of the user's settings that choose the model, and how hard it thinks. */
  default JsonNode modelSettings() throws Refusal {
    return Json.object();
  }

  /** Nothing for a CLI that cannot be pointed at a scripted model. */
  Optional<Dialect> dialect(World world);

  /** Configures the CLI in the World's home. */
  Dialogue isolated(Isolation isolation) throws IOException, Refusal;

  /** Prepares the CLI to run as the user has set it up. */
  Dialogue inherited(Inheritance inheritance) throws IOException, Refusal;
}
