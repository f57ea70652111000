package dev.skillproof.skillset.source;

import dev.skillproof.io.document.Diagnostic;
import dev.skillproof.io.document.Diagnostics;
import dev.skillproof.io.document.Documents;
import dev.skillproof.io.document.InvalidInput;
import dev.skillproof.io.document.Node;
import dev.skillproof.io.document.Position;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts the readers of a workspace's parts together. */
final class WorkspaceReader {
  private WorkspaceReader() {}

  static Workspace read(Path root, Workspace.Evals evals, Diagnostics diagnostics) {
    var top = top(root, diagnostics);
    var sources = new Sources(root, Sources.FOLDER, diagnostics);
    OldLayout.checkRoot(sources, diagnostics);
    var leftOut = new LeftOut();
    sources
        .file(Sources.FOLDER + "/changes/history.jsonl")
        .filter(history -> history.content().size() > 0)
        .ifPresent(history ->
            leftOut.add("CHANGELOG.md files from changes/history.jsonl", history.start()));
    var releases = new Releases(sources, diagnostics);
    var config = new ConfigReader(top, root).read(releases::version, leftOut);
    var scope =
        new Scope(
            sources,
            releases,
            diagnostics,
            leftOut,
            null,
            Sources.FOLDER,
            config.targeting(),
            config.version(),
            License.resolve(config.identity(), Sources.FOLDER, null, sources, diagnostics),
            config.identity().preprocess().orElse(true),
            new HookLibrary(Map.of(), sources, leftOut, diagnostics).with(Sources.FOLDER));

    var skills = new SkillReader(scope, evals).readAll();
    var plugins = new PluginReader(scope, config, evals).readAll();
    var agents = new AgentReader(scope).readAll();
    var rules = Rule.readAll(scope, config);
    var natives = NativeFile.readAll(scope);
    if (Stream.of(skills, plugins, agents, rules, natives).allMatch(List::isEmpty)
        && diagnostics.errorCount() == 0) {
      diagnostics.error(
          sources.position(Config.FILE),
          "the workspace has no skill, plugin, rule, agent or provider-native file in .skillset/",
          "start one with `skillproof new skill NAME --yes`");
    }
    leftOut.warning().ifPresent(diagnostics::add);
    var warnings = diagnostics.all().stream().filter(diagnostic -> !diagnostic.isError()).toList();
    var workspace =
        new Workspace(
            root,
            config,
            sources,
            config.targets(),
            skills,
            plugins,
            agents,
            rules,
            natives,
            warnings);
    References.check(workspace, diagnostics);
    return workspace;
  }

  static Config config(Path root) {
    var diagnostics = new Diagnostics();
    var config =
        new ConfigReader(top(root, diagnostics), root).read(_ -> Optional.empty(), new LeftOut());
    diagnostics.throwIfErrors();
    return config;
  }

  private static Section top(Path root, Diagnostics diagnostics) {
    var file = root.resolve(Config.FILE);
    if (!Files.exists(file)) {
      var old =
          Stream.of(Config.FILE, "config.yaml")
              .map(name -> Sources.FOLDER + "/" + name)
              .filter(path -> Files.exists(root.resolve(path)))
              .findFirst();
      throw new InvalidInput(
          Diagnostic.error(
                  "workspace.missing",
                  null,
                  "there is no "
                      + Config.FILE
                      + " in "
                      + root
                      + ", so it is not a Skillset workspace")
              .withHint(
                  old.map(path -> path + " belongs to an old layout; move it to " + Config.FILE)
                      .orElse(
                          "run this inside a workspace, name one with --root, or add an empty "
                              + Config.FILE)));
    }
    return Section.root(
        diagnostics
            .attempt(() -> Documents.yaml(file, diagnostics))
            .orElseGet(() -> Node.Mapping.empty(Position.startOf(file))),
        diagnostics);
  }
}
