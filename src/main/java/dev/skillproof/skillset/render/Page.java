package dev.skillproof.skillset.render;

import dev.skillproof.io.document.Node;
import dev.skillproof.skillset.source.Document;
import dev.skillproof.skillset.source.Skill;
import dev.skillproof.skillset.source.SourceFile;

/**
 * The document that is being preprocessed. Variables speak of it, whatever partial they stand in.
 *
 * @param keys the frontmatter that {@code this.} reads
 * @param enabled false where the source turns preprocessing off
 */
record Page(SourceFile file, Node.Mapping keys, boolean enabled, Role role) {
  /** What the text becomes, which decides the tokens it may use and how it refers to files. */
  sealed interface Role {}

  /** {@code isBody} is false for the skill's {@code agents/openai.yaml}. */
  record InSkill(Skill skill, boolean isBody) implements Role {}

  /** {@code folder} is the one that the rule is written to. */
  record InRule(String folder) implements Role {}

  /** An agent or a provider-native file, written to {@code folder}. */
  record Elsewhere(String folder) implements Role {}

  static Page of(Document document, Role role) {
    return new Page(document.file(), document.keys(), document.preprocess(), role);
  }

  boolean isMarkdown() {
    return file.path().endsWith(".md");
  }
}
