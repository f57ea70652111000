/** A class for each command: flags in, exit code out. */
@NullMarked
package dev.skillproof.cli;

import org.jspecify.annotations.NullMarked;
