package dev.skillproof.skillset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skillproof.io.document.Json;
import dev.skillproof.testing.Project;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Small Skillset workspaces, and ways to look at their runs. */
final class Workspaces {
  private Workspaces() {}

  /**
   * The standalone skill {@code sweep}, and the plugin {@code shed} with the skill {@code
   * oil-hinge}.
   */
  static Project yard(Path temp) {
    return new Project(temp)
        .write("skillset.yaml", "workspace: {cacheKey: yard}\n")
        .write(
            ".skillset/skills/sweep/SKILL.md",
            "---\nname: sweep\ndescription: Sweeps the cobbled yard.\n---\nSweep. Error 404.\n")
        .write(".skillset/plugins/shed/skillset.yaml", "")
        .write(
            ".skillset/plugins/shed/skills/oil-hinge/SKILL.md",
            "---\nname: oil-hinge\ndescription: Oils a squeaking hinge.\n---\nOil it.\n");
  }

  static Project declare(Project project, String yaml) {
    return project.write(".skillset/tests.yaml", yaml);
  }

  /**
   * The test {@code live}, whose one probe of {@code sweep} on Claude has this {@code runtime}
   * block.
   */
  static Project probe(Project project, String runtime) {
    return declare(
        project,
        """
        live:
          targets: [claude]
          checks: {projection: true}
          activation:
            - {prompt: Sweep it., expect: {skill: sweep}, runtime: %s}
        """
            .formatted(runtime));
  }

  static Path cache(Project project) {
    return project.home().resolve(".cache/skillset/yard");
  }

  /** Where the logical path in a field of JSON really is. */
  static Path real(Project project, JsonNode logical) {
    assertThat(logical.asString()).startsWith(".skillset/cache/");
    return cache(project).resolve(logical.asString().substring(".skillset/cache/".length()));
  }

  static JsonNode json(Path file) {
    return Json.MAPPER.readTree(file);
  }

  /** One field of each item of a list. */
  static List<String> each(JsonNode list, String field) {
    return list.valueStream().map(item -> item.path(field).asString("")).toList();
  }
}
