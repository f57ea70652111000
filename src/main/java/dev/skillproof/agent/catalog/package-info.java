/** Every agent, by name. */
@NullMarked
package dev.skillproof.agent.catalog;

import org.jspecify.annotations.NullMarked;
