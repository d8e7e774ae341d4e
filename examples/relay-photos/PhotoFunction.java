import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Saves each photo that is posted to it: {@code java PhotoFunction.java PORT FOLDER}. */
public class PhotoFunction {
  // The JDK has no JSON parser, and these two columns need none.
  private static final Pattern PHOTO =
      Pattern.compile("\"after\":\\{\"id\":(\\d+),\"base64\":\"([A-Za-z0-9+/=]*)\"");

  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectories(Path.of(args[1]));
    var server = HttpServer.create(new InetSocketAddress("127.0.0.1", Integer.parseInt(args[0])), 0);
    server.createContext("/", call -> save(call, folder));
    server.start();
    System.out.println("Listening on port " + args[0]);
  }

  /** A repeated event writes the same file again, so it does no harm. */
  private static void save(HttpExchange call, Path folder) throws IOException {
    try (call) {
      String event = call.getRequestHeaders().getFirst("askwire-event-id");
      Matcher photo = PHOTO.matcher(new String(call.getRequestBody().readAllBytes(), UTF_8));
      if (photo.find()) {
        Files.write(folder.resolve(photo.group(1)), Base64.getDecoder().decode(photo.group(2)));
        System.out.println("Saved photo " + photo.group(1) + " of event " + event);
      } else {
        System.out.println("No photo in event " + event);
      }
      call.sendResponseHeaders(204, -1);
    }
  }
}
