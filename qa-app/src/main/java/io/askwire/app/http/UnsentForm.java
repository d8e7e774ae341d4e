package io.askwire.app.http;

import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A post that someone typed and that was not saved, for the error page to offer again.
 *
 * @param kept the fields that the page does not show
 */
public record UnsentForm(
    String action,
    @Nullable String title,
    String text,
    @Nullable String tags,
    Map<String, String> kept) {
  /** Where a request holds the CSRF token of its session, once that is known. */
  public static final String CSRF = "csrf";

  private static final Pattern EDITOR = Pattern.compile("/(ask|(answer|edit)/-?\\d+)/?");

  public static @Nullable UnsentForm in(RoutingContext context) {
    HttpServerRequest request = context.request();
    String text = context.get(Bodies.READ) == null ? null : request.getFormAttribute("text");
    if (text == null || !EDITOR.matcher(request.path()).matches()) {
      return null;
    }
    Map<String, String> kept = new TreeMap<>();
    for (String name : List.of(CSRF, "key", "etag", "began")) {
      Optional.ofNullable(request.getFormAttribute(name)).ifPresent(value -> kept.put(name, value));
    }
    Optional.ofNullable(context.<String>get(CSRF)).ifPresent(fresh -> kept.put(CSRF, fresh));
    return new UnsentForm(
        request.uri(),
        request.getFormAttribute("title"),
        text,
        request.getFormAttribute("tags"),
        kept);
  }

  /** The page that has this form. */
  public String page() {
    return action.replaceFirst("^/answer/", "/thread/");
  }
}
