package io.askwire.launcher.inbox;

import com.fasterxml.jackson.core.JacksonException;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Takes posts as X does, but checks no signature and keeps repeats, so that they can be seen. */
final class XApi {
  private final Shelf<Post> posts;
  private final AtomicLong lastId = new AtomicLong(System.currentTimeMillis() * 1000);

  XApi(Shelf<Post> posts) {
    this.posts = posts;
  }

  void create(Call call) throws IOException {
    var text = textOf(call);
    if (text.isBlank()) {
      call.refuse(400, "The body must be JSON with a \"text\".");
      return;
    }
    var post = new Post(String.valueOf(lastId.incrementAndGet()), text, Instant.now().toString());
    posts.add(post);
    call.sendJson(201, Map.of("data", Map.of("id", post.id(), "text", post.text())));
  }

  void list(Call call) throws IOException {
    call.sendJson(
        200, posts.page(call.number("start", 0), call.number("limit", Integer.MAX_VALUE)));
  }

  void deleteAll(Call call) throws IOException {
    posts.clear();
    call.send("text/plain", new byte[0]);
  }

  private static String textOf(Call call) throws IOException {
    try {
      var text = call.body().path("text");
      return text.isTextual() ? text.asText() : "";
    } catch (JacksonException notJson) {
      return "";
    }
  }
}
