package io.askwire.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.askwire.system.harness.Http;
import io.askwire.system.harness.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A client of the REST API, which asks and then answers, edits and deletes in its own thread. */
final class RestWriter {
  private final Http app;
  private final Dice dice;

  /** The paths of its latest question and of that question's answers. */
  private final List<String> posts = new ArrayList<>();

  RestWriter(Http app, Dice dice) {
    this.app = app;
    this.dice = dice;
  }

  void write() {
    if (posts.isEmpty() || dice.oneIn(8)) {
      posts.clear();
      create("/question");
      return;
    }
    switch (dice.below(8)) {
      case 0 -> send("DELETE", dice.oneOf(posts));
      case 1, 2 -> send("PUT", dice.oneOf(posts));
      default -> create(posts.get(0) + "/answer");
    }
  }

  private void create(String path) {
    Http.Response response = send("POST", path);
    if (response.status() == 201) {
      posts.add(path + "/" + response.json().required("id"));
    }
  }

  /** Another writer may have deleted the post, and the database may be away. */
  private Http.Response send(String method, String path) {
    var post = Map.of("email", dice.email(), "title", dice.text(), "text", dice.text());
    Http.Response response =
        app.send(method, path, method.equals("DELETE") ? "" : Json.write(post));
    assertThat(response.status()).as(response.body()).isIn(200, 201, 204, 404, 500, 503);
    return response;
  }
}
