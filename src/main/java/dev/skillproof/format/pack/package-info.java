/** Reads a Test Pack, strictly, into cases. */
@NullMarked
package dev.skillproof.format.pack;

import org.jspecify.annotations.NullMarked;
