package dev.skillproof.format.pack;

import dev.skillproof.plan.Case;
import dev.skillproof.skill.Skill;
import java.nio.file.Path;
import java.util.List;

/**
 * A Test Pack as it was read. After a mistake it holds the cases, and the checks, that were sound.
 */
public record Pack(Path file, Skill skill, List<Case> cases, Places places) {
  public Pack {
    cases = List.copyOf(cases);
  }
}
