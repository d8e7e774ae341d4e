package io.askwire.router.support;

/** Something that the operator must put right before the router can run. The message says what. */
public final class StartupFault extends RuntimeException {
  public StartupFault(String message) {
    super(message);
  }
}
