/** Finds the caller's credentials, and masks them in what is stored or printed. */
@NullMarked
package dev.skillproof.io.secrets;

import org.jspecify.annotations.NullMarked;
