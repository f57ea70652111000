/** The server of {@code view}: the HTML report of the stored runs, read afresh for each request. */
@NullMarked
package dev.skillproof.report.view;

import org.jspecify.annotations.NullMarked;
