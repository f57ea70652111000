/** Copies, snapshots, compares, digests, deletes and publishes files and trees of them. */
@NullMarked
package dev.skillproof.io.tree;

import org.jspecify.annotations.NullMarked;
