/** One turn of an agent, whether for a trial, a probe, a simulated user or a judge. */
@NullMarked
package dev.skillproof.agent;

import org.jspecify.annotations.NullMarked;
