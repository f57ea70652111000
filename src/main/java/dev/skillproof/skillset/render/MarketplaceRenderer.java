package dev.skillproof.skillset.render;

import dev.skillproof.io.document.Diagnostics;
import dev.skillproof.skillset.source.Config;
import dev.skillproof.skillset.source.Content;
import dev.skillproof.skillset.source.Plugin;
import dev.skillproof.skillset.source.Target;
import dev.skillproof.skillset.source.Unit;
import dev.skillproof.skillset.source.Workspace;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** What a target's plugins have in common: the marketplace file, and the README of their root. */
record MarketplaceRenderer(Workspace workspace, Diagnostics diagnostics) {
  private static final Unit UNIT =
      new Unit(Unit.Kind.MARKETPLACE, null, "marketplace", Config.FILE);

  List<GeneratedFile> render() {
    var files = new ArrayList<GeneratedFile>();
    var readme = Content.of(Notice.PLUGIN_ROOT.text() + "\n");
    for (var target : Target.ALL) {
      var plugins =
          workspace.plugins().stream().filter(plugin -> workspace.emits(plugin, target)).toList();
      if (!plugins.isEmpty()) {
        var root = workspace.config().places(target).plugins().path();
        files.add(
            new GeneratedFile(
                root + "/README.md",
                readme,
                false,
                root.equals(Config.SHARED_PLUGIN_ROOT) ? null : target,
                UNIT));
        if (target != Target.CODEX) {
          files.addAll(
              new Job(workspace, target, UNIT, diagnostics).run(job -> marketplace(job, plugins)));
        }
      }
    }
    return files;
  }

  private void marketplace(Job job, List<Plugin> plugins) {
    var target = job.target();
    var config = workspace.config();
    var root = config.identity();
    var name = root.name().orElse("skillset");
    var file = Trees.object().put("name", root.marketplaceName().orElse(name));
    var metadata =
        file.putObject("metadata")
            .put("description", root.blurb().orElse("Source-first Skillset plugins"));
    if (target == Target.CLAUDE) {
      metadata.put("version", config.version()).put("pluginRoot", "./plugins");
      file.putObject("owner").put("name", name);
    }
    root.owner()
        .or(root::author)
        .ifPresent(owner -> file.set("owner", ManifestRenderer.person(owner, target)));
    plugins.stream().map(plugin -> entry(job, plugin)).forEach(file.putArray("plugins")::add);
    job.text(
        job.layout().marketplace(target),
        JsonText.file(Trees.merge(file, config.targeting().mapping(target, "marketplace"))));
  }

  private static ObjectNode entry(Job job, Plugin plugin) {
    var manifest = new ManifestRenderer(job, plugin);
    var source = job.layout().bundleInMarketplace(plugin.id(), job.target());
    var entry =
        Trees.object()
            .put("name", plugin.id())
            .put("description", manifest.blurb())
            .put("source", source);
    if (job.target() == Target.CLAUDE) {
      entry.setAll(manifest.facts()).put("source", "./" + source);
      Trees.put(entry, "category", plugin.identity().listing().category());
      plugin.identity().strict().ifPresent(strict -> entry.put("strict", strict));
    }
    return Trees.merge(entry, plugin.targeting().mapping(job.target(), "marketplace"));
  }
}
