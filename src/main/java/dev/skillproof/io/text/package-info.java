/** Small text functions that messages and reports share. */
@NullMarked
package dev.skillproof.io.text;

import org.jspecify.annotations.NullMarked;
