package dev.skillproof.check;

import dev.skillproof.check.VerifierScripts.Role;
import dev.skillproof.io.tree.Digest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The state of later verifiers' scripts before the first one runs. That one may run the agent's
 * code, whose changes are then in no evidence. A script that is not there yet has no seal, since a
 * verifier may build what the next one runs.
 */
record Seals(Map<String, String> states) {
  static final Seals NONE = new Seals(Map.of());

  private static final String NO_FILE = "no file";

  static Seals of(List<Check> checks, Path world) {
    var states = new HashMap<String, String>();
    checks.stream()
        .filter(Verifier.class::isInstance)
        .map(Verifier.class::cast)
        .skip(1)
        .forEach(verifier -> states.putAll(of(verifier, world)));
    return new Seals(Map.copyOf(states));
  }

  private static Map<String, String> of(Verifier verifier, Path world) {
    var there = new HashMap<String, String>();
    var rivals = new HashMap<String, String>();
    for (var script : verifier.scripts()) {
      if (script.role() != Role.OUTSIDE) {
        var state = state(WorldEntry.at(world, script.path()));
        if (!state.equals(NO_FILE)) {
          there.put(script.path(), state);
        } else if (script.role() == Role.NAMED) {
          rivals.put(script.path(), state);
        }
      }
    }
    // Where a name stands for several files, a new one would be run in place of the real one.
    if (!there.isEmpty()) {
      there.putAll(rivals);
    }
    return there;
  }

  boolean isBroken(VerifierScripts.Script script, WorldEntry now) {
    var sealed = states.get(script.path());
    // Shell text may make its program anew, as after a `make clean`.
    boolean cleared = script.role() == Role.INLINE && now.kind() == WorldEntry.Kind.MISSING;
    return sealed != null && !cleared && !sealed.equals(state(now));
  }

  private static String state(WorldEntry entry) {
    try {
      return switch (entry.kind()) {
        case FILE -> new Digest().addFile(entry.real()).hex();
        case FOLDER, MISSING -> NO_FILE;
        case UNUSABLE -> entry.state();
      };
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
