/**
 * What stored runs come to: rates, comparisons, totals and the exit code; and the merging of
 * shards. A figure that is not known is null, never zero.
 */
@NullMarked
package dev.skillproof.analysis;

import org.jspecify.annotations.NullMarked;
