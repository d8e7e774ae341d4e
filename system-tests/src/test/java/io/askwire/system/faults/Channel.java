package io.askwire.system.faults;

/** Where a message goes. */
enum Channel {
  MAIL,
  X,
  RABBITMQ;

  boolean isOrdered() {
    return this == RABBITMQ;
  }
}
