/** The run folder, and beside it the cache and the recordings. */
@NullMarked
package dev.skillproof.store;

import org.jspecify.annotations.NullMarked;
