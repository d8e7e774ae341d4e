package io.askwire.system.relay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.askwire.system.harness.Machine;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ToIntFunction;

/** Takes POSTs. Like many servers, and unlike the JDK's, it hangs up on a body above its limit. */
final class HttpFunction {
  volatile int sizeLimit = 6_000_000;
  volatile ToIntFunction<Received> status = message -> 200;

  private final int port = Machine.freePort();
  private final List<Received> taken = Collections.synchronizedList(new ArrayList<>());
  private final List<AutoCloseable> sockets = new CopyOnWriteArrayList<>();

  int port() {
    return port;
  }

  List<Received> taken() {
    return List.copyOf(taken);
  }

  void start() throws IOException {
    var listener = new ServerSocket(port, 50, InetAddress.getLoopbackAddress());
    untilClosed(
        listener,
        () -> {
          Socket socket = listener.accept();
          var in = new BufferedInputStream(socket.getInputStream());
          untilClosed(socket, () -> answer(in, socket));
        });
  }

  void stop() throws Exception {
    for (AutoCloseable socket : sockets) {
      socket.close();
    }
  }

  private interface Step {
    void run() throws IOException;
  }

  private void untilClosed(AutoCloseable socket, Step step) {
    sockets.add(socket);
    new Thread(
            () -> {
              try (socket) {
                while (true) {
                  step.run();
                }
              } catch (Exception closed) {
                sockets.remove(socket);
              }
            })
        .start();
  }

  private void answer(InputStream in, Socket socket) throws IOException {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.put("request", line(in));
    for (String line = line(in); !line.isEmpty(); line = line(in)) {
      String[] sides = line.split(": ", 2);
      headers.put(sides[0], sides[1]);
    }
    int length = Integer.parseInt(headers.get("Content-Length"));
    if (length > sizeLimit) {
      reply(socket, 413);
      throw new IOException("too large");
    }
    if (headers.containsKey("Expect")) {
      reply(socket, 100);
    }
    var message =
        new Received(
            headers.get("askwire-event-id"),
            headers.get("askwire-destination"),
            null,
            Received.json(in.readNBytes(length)),
            headers);
    int code = status.applyAsInt(message);
    if (code == 200) {
      taken.add(message);
    }
    reply(socket, code);
  }

  private static void reply(Socket socket, int status) throws IOException {
    socket
        .getOutputStream()
        .write(("HTTP/1.1 " + status + " -\r\nContent-Length: 0\r\n\r\n").getBytes(ISO_8859_1));
  }

  private static String line(InputStream in) throws IOException {
    var line = new StringBuilder();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        throw new IOException("closed");
      }
      line.append((char) next);
    }
    return line.toString().strip();
  }
}
