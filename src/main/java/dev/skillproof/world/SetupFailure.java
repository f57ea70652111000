package dev.skillproof.world;

/** The World could not be made what the case declares, so no agent may start in it. */
public final class SetupFailure extends Exception {
  public SetupFailure(String message) {
    super(message, null, false, false);
  }
}
