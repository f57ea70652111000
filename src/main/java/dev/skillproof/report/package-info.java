/**
 * Reports, as functions of a run's analysis. Whatever a user or an agent wrote stays text in each
 * of them.
 */
@NullMarked
package dev.skillproof.report;

import org.jspecify.annotations.NullMarked;
