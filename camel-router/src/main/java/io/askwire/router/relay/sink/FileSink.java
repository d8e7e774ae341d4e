package io.askwire.router.relay.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Bytes;
import io.askwire.router.support.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * JSON Lines. A line is the body with the event's id, destination and headers as its first fields.
 */
final class FileSink implements Sink {
  private static final byte[] LINE_START = ("{\"" + Event.ID_HEADER).getBytes(UTF_8);

  private final Path path;
  private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
  private CompletableFuture<Void> written = new CompletableFuture<>();
  private @Nullable FileChannel file;
  private @Nullable Object identity;

  FileSink(SinkAddress address) {
    address.allowOnly("");
    path = Path.of(address.text().replaceFirst("^file:(//)?", "")).toAbsolutePath();
  }

  @Override
  public void open() throws IOException {
    Files.createDirectories(requireNonNull(path.getParent()));
    file = FileChannel.open(path, CREATE, READ, WRITE);
    if (file.tryLock() == null) {
      throw new IOException(path + " is being written by another process");
    }
    identity = identityAtPath();
    endLastLine(file);
  }

  @Override
  public CompletableFuture<?> send(Event event) {
    Map<String, String> fields = new LinkedHashMap<>();
    fields.put(Event.ID_HEADER, event.id());
    fields.put("askwire-destination", event.destination());
    fields.putAll(event.headers());
    byte[] front = Json.write(fields).getBytes(UTF_8);
    byte[] body = event.requiredBody();
    // A route may have made a body of its own, which need not be one line of a JSON object.
    if (body.length < 3 || body[0] != '{' || body[1] != '"' || Bytes.contains(body, (byte) '\n')) {
      body = Json.write(Map.of("body", new String(body, UTF_8))).getBytes(UTF_8);
    }
    lines.write(front, 0, front.length - 1);
    lines.write(',');
    lines.write(body, 1, body.length - 1);
    lines.write('\n');
    return written;
  }

  /** A write that fails half-way is taken back, so that trying it again repeats no line. */
  @Override
  public void flush() throws IOException {
    // The file may have been rotated since the last batch: moved, removed or emptied.
    if (Files.notExists(path) || !Objects.equals(identity, identityAtPath())) {
      Closing.quietly(file);
      open();
    }
    FileChannel out = requireNonNull(file);
    long before = out.size();
    out.position(before);
    try {
      for (var bytes = ByteBuffer.wrap(lines.toByteArray()); bytes.hasRemaining(); ) {
        out.write(bytes);
      }
      out.force(false);
    } catch (IOException e) {
      out.truncate(before);
      throw e;
    }
    written.complete(null);
    startOver();
  }

  @Override
  public void close() {
    startOver();
    Closing.quietly(file);
  }

  @Override
  public boolean keepsOrder() {
    return true;
  }

  private void startOver() {
    lines.reset();
    written = new CompletableFuture<>();
  }

  private @Nullable Object identityAtPath() throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
  }

  /** Removes a line that a crash cut short or a power cut zeroed, and keeps anyone else's. */
  private static void endLastLine(FileChannel file) throws IOException {
    long end = endOfLastWholeLine(file);
    ByteBuffer rest = ByteBuffer.allocate(LINE_START.length);
    file.read(rest, end);
    int length = rest.position();
    if (rest.get(0) == 0 || Arrays.equals(rest.array(), 0, length, LINE_START, 0, length)) {
      file.truncate(end);
    } else {
      file.write(ByteBuffer.wrap(new byte[] {'\n'}), file.size());
    }
  }

  private static long endOfLastWholeLine(FileChannel file) throws IOException {
    ByteBuffer block = ByteBuffer.allocate(1 << 16);
    for (long end = file.size(); end > 0; end -= block.capacity()) {
      long start = Math.max(end - block.capacity(), 0);
      file.read(block.clear().limit((int) (end - start)), start);
      for (int index = block.position() - 1; index >= 0; index--) {
        if (block.get(index) == '\n') {
          return start + index + 1;
        }
      }
    }
    return 0;
  }
}
