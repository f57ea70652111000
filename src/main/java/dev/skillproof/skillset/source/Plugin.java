package dev.skillproof.skillset.source;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A plugin.
 *
 * @param companions the files that stand beside its skills, by their conventional path in it
 * @param mcpServers the names that its MCP file declares
 * @param ownDependencies those of its {@code skillset.yaml}, without its skills'
 * @param dependencies its own and its skills'; one that several of them name is here several times
 */
public record Plugin(
    String id,
    Identity identity,
    String version,
    @Nullable License license,
    Targeting targeting,
    List<Skill> skills,
    SortedMap<String, SourceFile> companions,
    List<String> mcpServers,
    Optional<NativeHooks> nativeHooks,
    List<Hook> hooks,
    List<Dependency> ownDependencies,
    List<Dependency> dependencies,
    List<NativeFile> natives) {
  public static final String MCP_FILE = ".mcp.json";
  static final String ALL = Sources.FOLDER + "/plugins";

  /** The source folder of the plugin with this id. */
  public static String folder(String id) {
    return ALL + "/" + id;
  }

  public Unit unit() {
    return new Unit(Unit.Kind.PLUGIN, id, id, folder(id));
  }

  static List<Dependency> pool(List<Dependency> own, List<Skill> skills) {
    return Stream.concat(
            own.stream(), skills.stream().flatMap(skill -> skill.dependencies().stream()))
        .distinct()
        .toList();
  }

  /** As a carrier for some of its skills: without companions and provider-native files. */
  Plugin carrying(List<Skill> some) {
    return new Plugin(
        id,
        identity,
        version,
        license,
        targeting,
        some,
        Collections.emptySortedMap(),
        List.of(),
        nativeHooks,
        hooks,
        ownDependencies,
        pool(ownDependencies, some),
        List.of());
  }
}
