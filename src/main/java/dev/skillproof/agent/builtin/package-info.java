/** The agents that need no CLI and no model: {@code script} and {@code nop}. */
@NullMarked
package dev.skillproof.agent.builtin;

import org.jspecify.annotations.NullMarked;
