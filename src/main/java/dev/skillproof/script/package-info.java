/** A case's reference solution: the steps that an agent without a model performs. */
@NullMarked
package dev.skillproof.script;

import org.jspecify.annotations.NullMarked;
