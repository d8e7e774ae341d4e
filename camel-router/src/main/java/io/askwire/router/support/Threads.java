package io.askwire.router.support;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Threads that are made as they are needed, and that keep no process alive. */
public final class Threads {
  private Threads() {}

  public static Executor named(String name) {
    return Executors.newCachedThreadPool(
        new ThreadFactoryBuilder().setNameFormat(name + "-%d").setDaemon(true).build());
  }
}
