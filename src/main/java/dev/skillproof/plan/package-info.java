/** Cases, whatever file they came from, and the trials that are planned from them. */
@NullMarked
package dev.skillproof.plan;

import org.jspecify.annotations.NullMarked;
