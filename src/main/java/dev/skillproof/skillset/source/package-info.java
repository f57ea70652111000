/**
 * Reads a Skillset workspace into an immutable {@link dev.skillproof.skillset.source.Workspace}.
 * Paths are text, relative to the workspace's root and joined by {@code /}; the root itself is "".
 */
@NullMarked
package dev.skillproof.skillset.source;

import org.jspecify.annotations.NullMarked;
