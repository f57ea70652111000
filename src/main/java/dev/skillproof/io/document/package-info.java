/**
 * YAML, JSON and frontmatter as nodes that know their line and column, and the diagnostics about
 * them.
 */
@NullMarked
package dev.skillproof.io.document;

import org.jspecify.annotations.NullMarked;
