package dev.skillproof.check;

import dev.skillproof.io.tree.Digest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The content of later verifiers' scripts before the first one runs. That one may run the agent's
 * code, whose changes are then in no evidence. A script that is not there yet has no seal, since a
 * verifier may build what the next one runs.
 */
record Seals(Map<String, String> digests) {
  static final Seals NONE = new Seals(Map.of());

  static Seals of(List<Check> checks, Path world) {
    var digests = new HashMap<String, String>();
    checks.stream()
        .filter(Verifier.class::isInstance)
        .map(Verifier.class::cast)
        .skip(1)
        .flatMap(verifier -> verifier.scripts().stream())
        .filter(script -> script.role() != VerifierScripts.Role.OUTSIDE)
        .map(script -> WorldEntry.at(world, script.path()))
        .filter(entry -> entry.kind() == WorldEntry.Kind.FILE)
        .forEach(entry -> digests.computeIfAbsent(entry.path(), _ -> digest(entry)));
    return new Seals(Map.copyOf(digests));
  }

  boolean isBroken(WorldEntry script) {
    var sealed = digests.get(script.path());
    return sealed != null
        && (script.kind() != WorldEntry.Kind.FILE || !sealed.equals(digest(script)));
  }

  private static String digest(WorldEntry file) {
    try {
      return new Digest().addFile(file.real()).hex();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
