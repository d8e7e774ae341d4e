package io.askwire.app.limits;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.vertx.core.net.impl.ConnectionBase;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Tells when a request costs nothing any more: its work is done, and its response has left the
 * process. A client that does not read it in time is cut off. Vert.x's own handlers run as soon as
 * a response is queued, so this asks Netty.
 */
final class ResponseWatch {
  private static final Duration TIME_TO_READ = Duration.ofSeconds(30);

  /** Work goes on when its client leaves, until the database's timeouts end it. */
  private static final int MOST_LOOKS = 100;

  private static final Duration LOOK_EVERY = Duration.ofMillis(100);

  private final RoutingContext context;
  private final Channel channel;
  private final Runnable whenOver;
  private final AtomicBoolean over = new AtomicBoolean();
  private final ChannelFutureListener onClose = closed -> awaitWork(MOST_LOOKS);

  private ResponseWatch(RoutingContext context, Runnable whenOver) {
    this.context = context;
    this.whenOver = whenOver;
    channel = ((ConnectionBase) context.request().connection()).channel();
  }

  static void start(RoutingContext context, Runnable whenOver) {
    var watch = new ResponseWatch(context, whenOver);
    // Of a context's handlers, only this kind outlasts a reroute.
    context.addEndHandler(
        endedOrClosed -> {
          if (context.response().ended()) {
            watch.channel.eventLoop().execute(watch::awaitWrite);
          }
        });
    var unused = watch.channel.closeFuture().addListener(watch.onClose);
  }

  /** An empty write completes when all before it have. */
  private void awaitWrite() {
    var written = channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(done -> end());
    if (!written.isDone()) {
      // From the pipeline's head, since Vert.x would wait for the write before it closes.
      var cutOff =
          channel
              .eventLoop()
              .schedule(
                  () -> {
                    var unused = channel.pipeline().firstContext().close();
                  },
                  TIME_TO_READ.toMillis(),
                  TimeUnit.MILLISECONDS);
      var unused = written.addListener(done -> cutOff.cancel(false));
    }
  }

  private void awaitWork(int looksLeft) {
    if (looksLeft == 0 || context.response().ended()) {
      end();
    } else {
      var unused =
          channel
              .eventLoop()
              .schedule(
                  () -> awaitWork(looksLeft - 1), LOOK_EVERY.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  private void end() {
    if (!over.getAndSet(true)) {
      var unused = channel.closeFuture().removeListener(onClose);
      whenOver.run();
    }
  }
}
