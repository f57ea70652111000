/** Reads the files that configure a run. */
@NullMarked
package dev.skillproof.format.config;

import org.jspecify.annotations.NullMarked;
