/** The fresh folder that a trial's agent works in, with its home, skills and mocks beside it. */
@NullMarked
package dev.skillproof.world;

import org.jspecify.annotations.NullMarked;
