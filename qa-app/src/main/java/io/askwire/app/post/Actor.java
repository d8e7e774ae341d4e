package io.askwire.app.post;

import jakarta.persistence.EntityManager;

/** Tells the triggers that keep history who makes this transaction's changes. */
public final class Actor {
  private static final String SET = "select set_config('askwire.actor', ?, true)";

  private Actor() {}

  public static void set(EntityManager entities, String email) {
    entities.createNativeQuery(SET).setParameter(1, email).getSingleResult();
  }
}
