/** Skillset's cache, and the layout of the runs that are kept in it. */
@NullMarked
package dev.skillproof.skillset.runs;

import org.jspecify.annotations.NullMarked;
