package dev.skillproof.check;

import dev.skillproof.evidence.CheckResult;
import dev.skillproof.evidence.CheckResult.Status;
import org.jspecify.annotations.Nullable;

/**
 * A check's own answer.
 *
 * @param reason one sentence that stands alone
 * @param seen what was there instead, where it did not pass; what was wanted is the check's label
 */
public record Verdict(Status status, String reason, @Nullable String seen) {
  public static Verdict passed(String reason) {
    return new Verdict(Status.PASSED, reason, null);
  }

  public static Verdict failed(String reason, String seen) {
    return new Verdict(Status.FAILED, reason, seen);
  }

  public static Verdict ungraded(String reason) {
    return new Verdict(Status.UNGRADED, reason, null);
  }

  public static Verdict notApplicable(String reason) {
    return new Verdict(Status.NOT_APPLICABLE, reason, null);
  }

  static Verdict untrusted(String reason, String seen) {
    return new Verdict(Status.UNTRUSTED, reason, seen);
  }

  public boolean isPass() {
    return status == Status.PASSED;
  }

  CheckResult of(Check check) {
    var wanted = seen == null ? null : check.label();
    return new CheckResult(check.type(), status, check.label(), reason, wanted, seen);
  }
}
