package dev.skillproof.skillset.source;

import dev.skillproof.io.document.Diagnostics;
import java.nio.file.Files;

/** Refuses the places that earlier versions of Skillset read, which would now be passed over. */
final class OldLayout {
  private OldLayout() {}

  static void checkRoot(Sources sources, Diagnostics diagnostics) {
    var folder = Sources.FOLDER;
    refuse(folder + "/" + Config.FILE, "move it to the workspace's root", sources, diagnostics);
    refuse(folder + "/src", "move what it holds up into .skillset/", sources, diagnostics);
    checkPlugin(folder, sources, diagnostics);
    if (Files.exists(sources.root().resolve("skillset"))) {
      report("skillset", "move its source into .skillset/, or rename it", sources, diagnostics);
    }
  }

  static void checkPlugin(String folder, Sources sources, Diagnostics diagnostics) {
    refuse(
        folder + "/config.yaml", "its settings now belong in " + Config.FILE, sources, diagnostics);
    Target.IDS.forEach(
        id -> refuse(folder + "/" + id, "rename it to _" + id, sources, diagnostics));
  }

  private static void refuse(String path, String hint, Sources sources, Diagnostics diagnostics) {
    if (sources.exists(path)) {
      report(path, hint, sources, diagnostics);
    }
  }

  private static void report(String path, String hint, Sources sources, Diagnostics diagnostics) {
    diagnostics.error(sources.position(path), path + " belongs to an old layout", hint);
  }
}
