/**
 * Reads {@code evals.json} files and trigger sets. Neither has a specification, so the readers take
 * the shapes that people write, and name whatever they do not understand.
 */
@NullMarked
package dev.skillproof.format.evals;

import org.jspecify.annotations.NullMarked;
