/**
 * A workspace's generated files on disk: who owns them, how they have drifted from a rendering, and
 * bringing them up to date without losing anything of the user's. Also the lint of {@code check}.
 */
@NullMarked
package dev.skillproof.skillset.output;

import org.jspecify.annotations.NullMarked;
