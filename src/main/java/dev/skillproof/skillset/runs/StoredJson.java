package dev.skillproof.skillset.runs;

import dev.skillproof.io.document.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/** Reads back what a run stored. */
public final class StoredJson {
  private StoredJson() {}

  /**
   * Nothing where the file is absent, damaged or not an object: one bad run must not hide the
   * others.
   */
  public static Optional<ObjectNode> read(Path file) {
    try (var in = Files.newInputStream(file)) {
      return Json.MAPPER.readTree(in) instanceof ObjectNode object
          ? Optional.of(object)
          : Optional.empty();
    } catch (IOException | JacksonException e) {
      return Optional.empty();
    }
  }
}
