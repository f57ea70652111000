package dev.skillproof.evidence;

/**
 * What the agent said on the way to its answer, after {@code afterCalls} of that turn's tool calls.
 */
public record Remark(int turn, int afterCalls, String text) {}
