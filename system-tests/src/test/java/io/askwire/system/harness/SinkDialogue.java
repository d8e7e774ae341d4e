package io.askwire.system.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** One connection to an {@link SmtpSink}, which offers no pipelining: one request, one reply. */
final class SinkDialogue {
  private static final byte[] END_OF_LINE = "\r\n".getBytes(ISO_8859_1);
  private static final byte[] END_OF_DATA = "\r\n.\r\n".getBytes(ISO_8859_1);

  private final BiConsumer<Long, Mail> received;
  private final Consumer<String> reply;
  private ByteBuffer input = ByteBuffer.allocate(16 << 10);
  private String sender;
  private String recipient;
  private boolean inData;

  SinkDialogue(BiConsumer<Long, Mail> received, Consumer<String> reply) {
    this.received = received;
    this.reply = reply;
  }

  /** False once the client has gone. */
  boolean read(SocketChannel client) {
    if (!input.hasRemaining()) {
      input = ByteBuffer.allocate(2 * input.capacity()).put(input.flip());
    }
    try {
      if (client.read(input) < 0) {
        return false;
      }
    } catch (IOException reset) {
      return false;
    }
    byte[] end = inData ? END_OF_DATA : END_OF_LINE;
    int length = input.position() - end.length;
    if (length >= 0 && Arrays.equals(input.array(), length, input.position(), end, 0, end.length)) {
      String request = new String(input.array(), 0, length, ISO_8859_1);
      input.clear();
      reply.accept(inData ? take(request) : obey(request));
    }
    return true;
  }

  private String obey(String command) {
    if (command.startsWith("MAIL")) {
      sender = inBrackets(command, 0);
    } else if (command.startsWith("RCPT")) {
      recipient = inBrackets(command, 0);
    }
    inData = command.equals("DATA");
    return inData ? "354 Go on\r\n" : command.equals("QUIT") ? "221 Bye\r\n" : "250 OK\r\n";
  }

  private String take(String data) {
    inData = false;
    String raw = data.replace("\r\n..", "\r\n.");
    received.accept(
        fnvHash(inBrackets(raw, raw.indexOf("Message-ID:"))),
        new Mail(sender, List.of(recipient), raw, false, System.nanoTime()));
    return "250 OK\r\n";
  }

  private static String inBrackets(String text, int from) {
    return text.substring(text.indexOf('<', from) + 1, text.indexOf('>', from));
  }

  private static long fnvHash(String text) {
    long hash = 0xcbf29ce484222325L;
    for (int i = 0; i < text.length(); i++) {
      hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
    }
    return hash;
  }
}
