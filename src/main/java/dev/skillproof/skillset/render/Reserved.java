package dev.skillproof.skillset.render;

import dev.skillproof.skillset.source.Config;
import dev.skillproof.skillset.source.RelativePath;
import dev.skillproof.skillset.source.Sources;
import java.util.Locale;
import java.util.Set;

/** The paths of a workspace that a build never writes or deletes as output. */
public final class Reserved {
  public static final String OWN_LOCK = "skillproof.lock";
  public static final String SKILLSET_LOCK = "skillset.lock";

  /** A rule about the source itself lands in one of these, and none of them is read as source. */
  private static final Set<String> BESIDE_SOURCE =
      Set.of(".skillset/AGENTS.md", ".skillset/skills/AGENTS.md", ".skillset/plugins/AGENTS.md");

  private Reserved() {}

  public static boolean isWritable(String path) {
    int slash = path.indexOf('/');
    return RelativePath.isPlain(path)
        && !RelativePath.name(path).equals(SKILLSET_LOCK)
        && switch ((slash < 0 ? path : path.substring(0, slash)).toLowerCase(Locale.ROOT)) {
          case Sources.FOLDER -> BESIDE_SOURCE.contains(path);
          case ".git", Config.FILE, OWN_LOCK -> false;
          default -> true;
        };
  }
}
