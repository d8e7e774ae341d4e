package io.askwire.system.harness;

/** One process of a scenario, and the port that it answers on. */
public record Instance(Program program, Http http) {
  public Instance awaitReady() {
    program.awaitReady(http.port());
    return this;
  }

  /** Waits until its readiness check says this, whether it is ready or not. */
  public Instance awaitState(String state) {
    program.awaitThat("it is " + state, () -> http.get("/q/health/ready").body().contains(state));
    return this;
  }
}
