package dev.skillproof.skillset.render;

import dev.skillproof.skillset.source.Content;
import dev.skillproof.skillset.source.Target;
import dev.skillproof.skillset.source.Unit;
import org.jspecify.annotations.Nullable;

/**
 * One file of a rendering.
 *
 * @param target null for a file that several targets share
 */
public record GeneratedFile(
    String path, Content content, boolean executable, @Nullable Target target, Unit unit) {}
