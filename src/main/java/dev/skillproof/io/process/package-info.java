/** Starts, streams, times out and ends trees of processes, in a sandbox where one is asked for. */
@NullMarked
package dev.skillproof.io.process;

import org.jspecify.annotations.NullMarked;
