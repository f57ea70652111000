/** Promptfoo's assertions on the final output, judged without Promptfoo. */
@NullMarked
package dev.skillproof.check.assertion;

import org.jspecify.annotations.NullMarked;
