package io.askwire.router.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.MustacheFactory;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.io.StringWriter;
import java.net.URLEncoder;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** The console's pages, rendered from the templates in {@code console/}. */
final class Pages {
  private final MustacheFactory templates = new DefaultMustacheFactory("console");
  private final Formats formats;
  private final boolean isRelay;

  /**
   * A link carries only a key, which works once, so it cannot show words of its own or old ones.
   */
  private final Cache<String, Notice> notices =
      CacheBuilder.newBuilder().maximumSize(100).expireAfterWrite(Duration.ofMinutes(1)).build();

  Pages(boolean isRelay, Clock clock) {
    this.isRelay = isRelay;
    formats = new Formats(clock);
  }

  /** Returns the value of the parameter {@code notice} that shows it. */
  String keep(Notice notice) {
    String key = UUID.randomUUID().toString();
    notices.put(key, notice);
    return key;
  }

  Reply render(String page, Query query, Map<String, Object> model) {
    Map<String, Object> frame =
        Map.of(
            "isRelay",
            isRelay,
            "query",
            query.values(),
            "back",
            URLEncoder.encode(query.link(page.equals("overview") ? "/" : "/" + page), UTF_8),
            "notice",
            Stream.ofNullable(notices.asMap().remove(query.get("notice"))).toList());
    List<Object> scopes = new ArrayList<>(List.of(formats.sections(), frame, model));
    return Reply.of(
        "text/html",
        templates.compile(page + ".html").execute(new StringWriter(), scopes).toString());
  }
}
