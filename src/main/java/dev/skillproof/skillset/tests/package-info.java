/**
 * Skillset's {@code test}: declarations, their checks and probes, ad hoc runs, and the receipts of
 * claims.
 */
@NullMarked
package dev.skillproof.skillset.tests;

import org.jspecify.annotations.NullMarked;
