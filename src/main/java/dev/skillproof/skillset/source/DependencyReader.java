package dev.skillproof.skillset.source;

import dev.skillproof.io.document.Node;
import dev.skillproof.io.document.Value;
import java.util.List;
import java.util.Optional;

/** Reads {@code dependencies.plugins}. */
final class DependencyReader {
  private static final String INTERNAL = "plugin:";

  private DependencyReader() {}

  static List<Dependency> read(Section top) {
    return top.section("dependencies")
        .allowOnly("plugins")
        .value("plugins")
        .map(list -> list.list(DependencyReader::entry))
        .orElse(List.of());
  }

  private static Optional<Dependency> entry(Value value) {
    if (!(value.node() instanceof Node.Mapping)) {
      return value
          .word()
          .flatMap(text ->
              text.startsWith(INTERNAL)
                  ? Optional.of(
                      new Dependency.Internal(
                          text.substring(INTERNAL.length()).strip(), value.position()))
                  : value.mustBe("`plugin:ID`, or a mapping with `name` and `range`"));
    }
    var entry = Section.of(value);
    if (entry.has("plugin")) {
      return entry
          .allowOnly("plugin")
          .requiredText("plugin")
          .map(id -> new Dependency.Internal(id, value.position()));
    }
    var range = entry.allowOnly("name", "range", "unversioned", "marketplace").text("range");
    if (range.isPresent() == entry.flag("unversioned").orElse(false)) {
      entry.error(
          "range",
          value.name() + " needs exactly one of `range` and `unversioned: true`",
          "keep or add one");
    }
    return entry
        .requiredText("name")
        .map(name -> new Dependency.External(name, range, entry.text("marketplace")));
  }
}
