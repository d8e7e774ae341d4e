package io.askwire.system.harness;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * An SMTP server for runs of any size. It accepts every mail on one thread and keeps only a hash of
 * its Message-ID, so it takes little from the programs that are being timed.
 */
public final class SmtpSink implements AutoCloseable {
  private final int port = Machine.freePort();
  private final Selector selector = Selector.open();
  private final Queue<LateReply> lateReplies = new ArrayDeque<>();
  private final Thread thread = new Thread(this::serve, "smtp-sink");
  private long[] ids = new long[1024];
  private int count;
  private volatile long delayNanos;
  private volatile Consumer<Mail> reader = mail -> {};
  private volatile boolean closed;

  private record LateReply(SocketChannel client, String text, long dueNanos) {}

  /** It refuses connections until {@link #up}. */
  public SmtpSink() throws IOException {
    thread.setDaemon(true);
  }

  public String url() {
    return "smtp://127.0.0.1:" + port;
  }

  public SmtpSink up() throws IOException {
    ServerSocketChannel.open()
        .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 200)
        .configureBlocking(false)
        .register(selector, SelectionKey.OP_ACCEPT);
    thread.start();
    return this;
  }

  /** Makes each reply late. A mail counts as received before its reply is sent. */
  public void delayReplies(Duration delay) {
    delayNanos = delay.toNanos();
  }

  /** Shows each further mail to the reader, on the server's thread. */
  public void onMail(Consumer<Mail> reader) {
    this.reader = reader;
  }

  /** How many mails have arrived, repeats included. */
  public synchronized int count() {
    return count;
  }

  public synchronized void assertReceivedOnceEach(long mails) {
    Arrays.sort(ids, 0, count);
    long repeats = IntStream.range(1, count).filter(i -> ids[i] == ids[i - 1]).count();
    assertThat(repeats).as("repeated mails").isZero();
    assertThat(count).as("mails").isEqualTo(mails);
  }

  @Override
  public void close() throws IOException, InterruptedException {
    closed = true;
    selector.wakeup();
    thread.join();
    for (SelectionKey key : selector.keys()) {
      key.channel().close();
    }
    selector.close();
  }

  private synchronized void received(long id, Mail mail) {
    reader.accept(mail);
    if (count == ids.length) {
      ids = Arrays.copyOf(ids, 2 * count);
    }
    ids[count++] = id;
  }

  private void serve() {
    try {
      while (!closed) {
        LateReply next = lateReplies.peek();
        long nanos = next == null ? Long.MAX_VALUE : next.dueNanos() - System.nanoTime();
        if (nanos > 0) {
          selector.select(this::handle, next == null ? 0 : Math.max(1, nanos / 1_000_000));
        } else {
          write(lateReplies.remove().client(), next.text());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void handle(SelectionKey key) {
    try {
      if (key.channel() instanceof ServerSocketChannel listener) {
        SocketChannel client = listener.accept().setOption(StandardSocketOptions.TCP_NODELAY, true);
        var dialogue = new SinkDialogue(this::received, text -> reply(client, text));
        client.configureBlocking(false).register(selector, SelectionKey.OP_READ, dialogue);
        reply(client, "220 sink\r\n");
      } else if (!((SinkDialogue) key.attachment()).read((SocketChannel) key.channel())) {
        key.channel().close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void reply(SocketChannel client, String text) {
    if (delayNanos == 0) {
      write(client, text);
    } else {
      lateReplies.add(new LateReply(client, text, System.nanoTime() + delayNanos));
    }
  }

  private static void write(SocketChannel client, String text) {
    try {
      client.write(ByteBuffer.wrap(text.getBytes(US_ASCII)));
    } catch (IOException clientHasGone) {
      // The next read ends the connection.
    }
  }
}
