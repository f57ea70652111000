package dev.skillproof.skillset.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A file under {@code _claude/}, {@code _codex/} or {@code _cursor/}, which goes to that target
 * alone.
 *
 * @param path below that folder
 * @param document present where the file is Markdown
 */
public record NativeFile(
    Target target, String path, SourceFile file, Optional<Document> document, boolean preprocess) {
  public Unit unit() {
    return new Unit(Unit.Kind.NATIVE, null, target.id() + "/" + path, file.path());
  }

  static List<NativeFile> readAll(Scope scope) {
    var all = new ArrayList<NativeFile>();
    for (var target : Target.ALL) {
      var folder = scope.folder() + "/_" + target.id();
      for (var file : scope.sources().below(folder)) {
        var path = RelativePath.below(file.path(), folder);
        var extension = RelativePath.extension(path);
        if (target == Target.CODEX
            && extension.equals("rules")
            && (scope.plugin() != null || !path.startsWith("rules/"))) {
          scope
              .diagnostics()
              .error(
                  file.start(),
                  "Codex does not read a .rules file from here",
                  "move it to .skillset/_codex/rules/");
        }
        var document =
            Optional.of(file)
                .filter(_ -> extension.equals("md") || extension.equals("mdc"))
                .map(found -> markdown(found, scope));
        all.add(
            new NativeFile(
                target,
                path,
                file,
                document,
                document.map(Document::preprocess).orElse(scope.preprocess())));
      }
    }
    return List.copyOf(all);
  }

  private static Document markdown(SourceFile file, Scope scope) {
    var document = Document.read(file, scope);
    for (var key : Section.withTargets("targets")) {
      document
          .front(scope.diagnostics())
          .refuse(key, "remove it: the file's folder already names its one target");
    }
    return document;
  }
}
