package dev.skillproof.skill;

import dev.skillproof.io.process.Shebang;
import dev.skillproof.io.tree.Tree;
import java.util.List;

/** A skill's script that cannot start as its editor saved it. */
public record BrokenScript(Tree.File file, String flaw) {
  public static List<BrokenScript> in(Tree skill) {
    return skill.files().stream()
        .filter(file -> file.stat().isExecutable() || file.path().toString().endsWith(".sh"))
        .flatMap(
            file -> Shebang.flaw(file.source()).map(flaw -> new BrokenScript(file, flaw)).stream())
        .toList();
  }
}
