package io.askwire.app.http;

import io.askwire.app.database.Failure;

/** Ends a request with a {@link Problem}. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Problem problem;

  private Refusal(Problem problem) {
    super(problem.detail(), null, false, false);
    this.problem = problem;
  }

  public static Refusal of(int status, String detail) {
    return new Refusal(Problem.of(status, detail, null));
  }

  /** The cause continues a sentence that starts with the field's name. */
  public static Refusal invalid(String field, String cause) {
    return new Refusal(Problem.of(400, field + " " + cause + ".", field));
  }

  public static Refusal conflicting(String field, String cause) {
    return new Refusal(Problem.of(422, field + " " + cause + ".", field));
  }

  public static Refusal unreadable(String detail) {
    return new Refusal(Problem.of(400, detail, null));
  }

  public static Refusal notFound(String what) {
    return new Refusal(Problem.of(404, "There is no " + what + ".", null));
  }

  /** A write that failed for want of the post it refers to is a 404. Other failures stay. */
  public static RuntimeException notFoundOr(RuntimeException failed, String what) {
    return Failure.of(failed) == Failure.PARENT_MISSING ? notFound(what) : failed;
  }

  public Problem problem() {
    return problem;
  }
}
