/** A skill's folder and its {@code SKILL.md}. */
@NullMarked
package dev.skillproof.skill;

import org.jspecify.annotations.NullMarked;
