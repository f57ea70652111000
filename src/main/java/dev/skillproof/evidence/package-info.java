/**
 * What was observed in a trial, in one form for every agent, and what was concluded from it. Times
 * are epoch milliseconds.
 */
@NullMarked
package dev.skillproof.evidence;

import org.jspecify.annotations.NullMarked;
