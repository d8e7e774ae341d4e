package io.askwire.router.routes;

import com.google.common.base.Splitter;
import io.askwire.router.aggregate.Change;
import io.askwire.router.following.Audience;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.MultipleConsumersSupport;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.support.DefaultEndpoint;
import org.jspecify.annotations.Nullable;

/**
 * {@code from: change:answer.created,question.*} makes a route a rule for those types of change.
 */
final class ChangeComponent extends DefaultComponent {
  static final String SCHEME = "change";

  @Override
  protected Endpoint createEndpoint(String uri, String patterns, Map<String, Object> parameters) {
    Set<String> types = new HashSet<>();
    for (String pattern : Splitter.on(',').trimResults().split(patterns)) {
      List<String> matches =
          Change.TYPES.stream()
              .filter(type -> type.matches(Pattern.quote(pattern).replace("*", "\\E.*\\Q")))
              .toList();
      if (matches.isEmpty()) {
        throw new IllegalArgumentException(
            "there is no change '" + pattern + "'; there are " + Change.TYPES);
      }
      types.addAll(matches);
    }
    Object forEach = parameters.remove("forEach");
    return new ChangeEndpoint(
        uri, this, types, forEach == null ? null : Audience.named(forEach.toString()));
  }

  static final class ChangeEndpoint extends DefaultEndpoint implements MultipleConsumersSupport {
    final Set<String> types;
    final @Nullable Audience forEach;

    private ChangeEndpoint(
        String uri, ChangeComponent component, Set<String> types, @Nullable Audience forEach) {
      super(uri, component);
      this.types = types;
      this.forEach = forEach;
    }

    /** Passive: the rule set takes the route from it and does the calling. */
    @Override
    public Consumer createConsumer(Processor route) {
      return new DefaultConsumer(this, route);
    }

    @Override
    public Producer createProducer() {
      throw new UnsupportedOperationException("changes come only from the database");
    }

    @Override
    public boolean isMultipleConsumersSupported() {
      return true;
    }
  }
}
