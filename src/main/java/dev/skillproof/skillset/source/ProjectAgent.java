package dev.skillproof.skillset.source;

import static java.util.Objects.requireNonNull;

import dev.skillproof.io.document.Node;
import dev.skillproof.io.document.Position;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A file of {@code .skillset/agents/}.
 *
 * @param outputName the name of its generated files, without extension
 */
public record ProjectAgent(
    String name,
    String outputName,
    Document document,
    Targeting targeting,
    Map<Target, Profile> profiles,
    List<Hook> hooks) {
  /**
   * The agent with one target's options applied.
   *
   * @param instructions what Codex gets in place of the body
   * @param preface the template that introduces the skills to Codex
   * @param extras the options that are passed on as they are
   */
  public record Profile(
      String name,
      String description,
      Optional<List<SkillName>> skills,
      Optional<Passage> initialPrompt,
      Optional<Passage> instructions,
      Optional<String> preface,
      Node.Mapping extras) {}

  /** {@code managed} is false for a skill that is the provider's own, and so is not looked for. */
  public record SkillName(Position position, @Nullable String plugin, String id, boolean managed) {
    /** As the provider knows it. */
    public String written() {
      return plugin == null ? id : plugin + ":" + id;
    }
  }

  public Profile profile(Target target) {
    return requireNonNull(profiles.get(target));
  }

  public Unit unit() {
    return new Unit(Unit.Kind.AGENT, null, outputName, document.file().path());
  }
}
