package dev.skillproof.lint;

import static java.util.stream.Collectors.joining;

import dev.skillproof.io.document.Diagnostic;
import dev.skillproof.io.document.Diagnostics;
import dev.skillproof.io.document.Documents;
import dev.skillproof.io.document.Json;
import dev.skillproof.io.document.Markdown;
import dev.skillproof.io.document.Node;
import dev.skillproof.io.document.Position;
import dev.skillproof.skill.Skill;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks a skill's own files, and says which CLI would leave it out without a word. */
final class SkillRules {
  private static final int MAX_LINES = 200;
  private static final String NO_DESCRIPTION =
      "Codex and Pi drop this skill, and Claude Code lists it without its description";
  private static final Pattern PLAIN_VALUE = Pattern.compile("([\\w-]++): ++([^\"'\\[{|>#].*)");

  private final Skill skill;
  private final Path file;
  private final Diagnostics diagnostics;

  private SkillRules(Skill skill, Path file, Diagnostics diagnostics) {
    this.skill = skill;
    this.file = file;
    this.diagnostics = diagnostics;
  }

  /** Gives the agents that the skill asks not to choose it by themselves. */
  static List<String> check(Skill skill, Diagnostics diagnostics) {
    var file = Skill.fileIn(skill.folder());
    if (file.isEmpty()) {
      diagnostics.add(
          Diagnostic.error(
                  "skill.read",
                  Position.startOf(skill.folder().resolve(Skill.FILE)),
                  Files.exists(skill.folder())
                      ? "there is no SKILL.md in " + skill.folder()
                      : skill.folder() + " does not exist")
              .withHint(
                  "name a skill's folder, or leave the argument out to check every skill below the current folder"));
      return List.of();
    }
    return new SkillRules(skill, file.get(), diagnostics).check();
  }

  private List<String> check() {
    var unreadable = new Diagnostics();
    var text = unreadable.attempt(() -> Documents.text(file));
    var markdown = text.flatMap(whole -> unreadable.attempt(() -> Markdown.split(whole, file)));
    var keys = markdown.flatMap(parts -> unreadable.attempt(() -> parts.keys(unreadable)));
    unreadable.all().forEach(problem -> diagnostics.add(problem.withCode("skill.read")));
    var yaml = markdown.map(Markdown::frontmatter).orElse("");
    var frontmatter = keys.map(mapping -> new Frontmatter(skill, mapping, diagnostics));
    frontmatter.ifPresent(Frontmatter::check);
    text.ifPresent(this::size);
    markdown.ifPresent(parts -> new References(skill.folder(), parts, diagnostics).check());
    keys.ifPresent(mapping -> cutDescription(mapping, yaml));
    storage();
    if (text.isPresent()
        && (unreadable.errorCount() > 0
            || frontmatter.flatMap(all -> all.text("description")).isEmpty())) {
      dropped(
          keys.isEmpty() && onlyLacksQuotes(yaml)
              ? "Pi silently drops this skill for the unquoted `: ` in a value, though Claude Code and Codex load it"
              : NO_DESCRIPTION,
          "correct the frontmatter");
    }
    return hiddenFrom(frontmatter.filter(Frontmatter::hidesFromModel).isPresent());
  }

  private void size(String text) {
    long lines = text.chars().filter(c -> c == '\n').count() + 1;
    if (lines > MAX_LINES) {
      diagnostics.add(
          Diagnostic.warning(
                  "skill.size",
                  new Position(file, MAX_LINES + 1, 1),
                  "the file has " + lines + " lines; over 200 is much to load at once")
              .withHint("move details into files under references/ and link to them"));
    }
  }

  private void cutDescription(Node.Mapping keys, String yaml) {
    if (keys.get("description") instanceof Node.Scalar description
        && !description.text().isEmpty()) {
      var line =
          yaml.lines().skip(Math.max(0, description.position().line() - 2)).findFirst().orElse("");
      var plain = PLAIN_VALUE.matcher(line);
      if (plain.matches() && plain.group(2).contains(" #")) {
        diagnostics.add(
            Diagnostic.warning(
                    "skill.description.cut",
                    new Position(file, description.position().line(), line.indexOf(" #") + 2),
                    "` #` begins a YAML comment, so the description ends here")
                .withHint("put quotes around the description"));
      }
    }
  }

  /** Whether the frontmatter would be sound with quotes around each value that holds a colon. */
  private boolean onlyLacksQuotes(String yaml) {
    var repaired =
        yaml.lines()
            .map(line -> {
              var plain = PLAIN_VALUE.matcher(line);
              return plain.matches() && line.indexOf(": ", plain.start(2)) >= 0
                  ? plain.group(1) + ": " + Json.compact(plain.group(2))
                  : line;
            })
            .collect(joining("\n"));
    var faults = new Diagnostics();
    return faults
        .attempt(() -> Documents.yaml(repaired, Position.startOf(file), faults))
        .filter(node ->
            faults.errorCount() == 0
                && node instanceof Node.Mapping keys
                && keys.get("description") != null)
        .isPresent();
  }

  private void storage() {
    if (!file.endsWith(Skill.FILE)) {
      dropped(
          "the agents look for `SKILL.md` in capitals, so where letter case counts they do not find `"
              + file.getFileName()
              + "`",
          "rename it");
    }
    if (Files.isSymbolicLink(file)) {
      dropped(
          "Codex drops a skill whose SKILL.md is a symbolic link",
          "link the skill's folder instead");
    }
    if (hasByteOrderMark()) {
      dropped(
          "Codex drops a skill whose SKILL.md begins with a byte order mark",
          "save it as UTF-8 without one");
    }
  }

  private boolean hasByteOrderMark() {
    try (var in = Files.newInputStream(file)) {
      return HexFormat.of().formatHex(in.readNBytes(3)).matches("efbbbf|(fffe|feff)..");
    } catch (IOException e) {
      return false;
    }
  }

  private List<String> hiddenFrom(boolean byFrontmatter) {
    var ignored = new Diagnostics();
    boolean byPolicy =
        ignored
            .attempt(() -> Documents.yaml(skill.folder().resolve("agents/openai.yaml"), ignored))
            .filter(side -> !side.toJson().at("/policy/allow_implicit_invocation").asBoolean(true))
            .isPresent();
    return Stream.concat(
            byFrontmatter ? Stream.of("Claude Code", "Pi", "Cursor") : Stream.empty(),
            byPolicy ? Stream.of("Codex") : Stream.empty())
        .toList();
  }

  private void dropped(String message, String hint) {
    diagnostics.add(
        Diagnostic.warning("skill.dropped", Position.startOf(file), message).withHint(hint));
  }
}
