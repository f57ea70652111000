/**
 * Finds test files below folders, hands each to its reader, and compiles the skills that need it.
 */
@NullMarked
package dev.skillproof.format.search;

import org.jspecify.annotations.NullMarked;
