package dev.skillproof.skillset.source;

import java.util.List;
import java.util.stream.Stream;

/**
 * A file of {@code .skillset/rules/}.
 *
 * @param id its path there, without {@code .md}
 * @param paths the globs that it applies to; none for the whole project
 * @param codexFolders the folders whose {@code AGENTS.md} holds it
 */
public record Rule(
    String id,
    Document document,
    String description,
    List<String> paths,
    List<String> codexFolders,
    Targeting targeting) {
  public static final String FOLDER = Sources.FOLDER + "/rules";

  public Unit unit() {
    return new Unit(Unit.Kind.RULE, null, id, document.file().path());
  }

  static List<Rule> readAll(Scope scope, Config config) {
    var placement = new RulePlacement(scope.sources().root(), config.outputRoots());
    return scope.sources().below(FOLDER).stream()
        .filter(file -> file.name().endsWith(".md"))
        .map(file -> read(file, scope, config, placement))
        .toList();
  }

  private static Rule read(SourceFile file, Scope scope, Config config, RulePlacement placement) {
    var document = Document.read(file, scope);
    var front = document.front(scope.diagnostics());
    front.refuse("targets", "switch a target on or off by its own key, such as `codex: false`");
    front.choice("dialect", "claude");
    Identity.read(front);
    var path = RelativePath.below(file.path(), FOLDER);
    var id = path.substring(0, path.length() - ".md".length());
    var globs = front.value("paths").map(Section::oneOrMany).orElse(List.of());
    var targeting = scope.targeting().inUnit(front, "instructions");
    List<String> folders = List.of();
    if (targeting.enables(Target.CODEX, config.targets())) {
      folders =
          globs.isEmpty()
              ? List.of("")
              : globs.stream().flatMap(glob -> placement.folder(glob).stream()).distinct().toList();
    }
    return new Rule(
        id,
        document,
        Stream.of("description", "summary", "title")
            .flatMap(key -> front.text(key).stream())
            .findFirst()
            .orElse(id),
        front.texts("paths").orElse(List.of()),
        folders,
        targeting);
  }
}
