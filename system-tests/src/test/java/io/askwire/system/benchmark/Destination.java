package io.askwire.system.benchmark;

import java.util.List;

/** An empty place for the relay to send the table {@code products} to. Closing removes it. */
interface Destination extends AutoCloseable {
  /** The name of the table's subject, exchange or stream. */
  String PRODUCTS = "shop.public.products";

  String name();

  /** The relay's options that lead here. */
  List<String> relayOptions();

  /** How many messages it holds, exactly. */
  long count() throws Exception;

  /** The count, as nearly as it can be had for next to no work. */
  default long progress() throws Exception {
    return count();
  }
}
