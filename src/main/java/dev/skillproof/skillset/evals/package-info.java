/**
 * Skillset's {@code eval}: each case of each skill's {@code evals.json} is run and kept, and none
 * is graded.
 */
@NullMarked
package dev.skillproof.skillset.evals;

import org.jspecify.annotations.NullMarked;
