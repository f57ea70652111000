package dev.skillproof.agent.driver;

import dev.skillproof.io.document.Json;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** How the user's own copy of a CLI reaches its model. */
public interface Login {
  /** Files of the user's that may hold a credential for this CLI. */
  List<Path> files();

  boolean exists(Executable executable) throws Refusal;

  /** Those of the user's settings that choose the model, and how hard it thinks. */
  default JsonNode modelSettings() throws Refusal {
    return Json.object();
  }
}
