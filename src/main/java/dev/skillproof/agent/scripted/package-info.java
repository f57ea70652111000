/**
 * The model on loopback that answers a real CLI with a script's steps, as that CLI's own tool
 * calls.
 */
@NullMarked
package dev.skillproof.agent.scripted;

import org.jspecify.annotations.NullMarked;
