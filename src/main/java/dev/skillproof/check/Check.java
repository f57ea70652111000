package dev.skillproof.check;

/** A question put to evidence and the final World. */
public interface Check {
  /** Its name in a Test Pack and in reports, such as {@code file.contains}. */
  String type();
}
