package io.askwire.router.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import io.askwire.router.relay.sink.SinkAddress;
import io.askwire.router.support.Secrets;
import io.askwire.router.support.StartupFault;
import io.debezium.config.Configuration;
import io.debezium.connector.postgresql.PostgresConnectorConfig;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The command line of {@code askwire relay}. */
public final class RelayOptions {
  private static final Pattern OURS =
      Pattern.compile(
          "name|connector\\.class|plugin\\.name|topic\\.prefix|slot\\.(name|drop.*)|publication\\..*|(table|schema)\\.(in|ex)clude\\.list|snapshot\\.include\\.collection\\.list|message\\.prefix\\..*|signal\\..*|incremental\\..*|provide\\.transaction\\.metadata|queue\\.provider\\.type|lsn\\.flush\\.mode|offset\\..*|heartbeat\\.interval\\.ms|database\\.(hostname|port|user|password|dbname)|(key|value)\\.converter.*");

  @Option(names = "--prefix")
  private @Nullable String prefix;

  @Option(names = "--tables", split = ",")
  private List<String> tables = new ArrayList<>();

  @Option(names = "--to")
  private @Nullable String to;

  @Option(names = "--name")
  private @Nullable String name;

  @Option(names = "--exclude-columns", split = ",")
  private List<String> excludedColumns = new ArrayList<>();

  @Option(names = "--property")
  private Map<String, String> properties = new TreeMap<>();

  @Option(names = "--sink-property")
  private Map<String, String> sinkProperties = new TreeMap<>();

  @Option(names = "--no-schema")
  boolean withoutSchema;

  @Option(names = "--route")
  @Nullable Path route;

  @Option(names = "--remove")
  public boolean remove;

  String prefix() {
    if (prefix == null || !prefix.matches("[\\w.-]+")) {
      throw new StartupFault(
          "give --prefix, which starts every destination's name: letters, digits, '.', '-' and '_'");
    }
    return prefix;
  }

  TablePatterns tables() {
    TablePatterns patterns = TablePatterns.of(tables);
    if (patterns.named().isEmpty() && patterns.patterns().isEmpty()) {
      throw new StartupFault("give --tables, such as public.products,public.orders or 'public.*'");
    }
    return patterns;
  }

  SinkAddress sink() {
    if (to == null) {
      throw new StartupFault("give --to, the sink's URL, such as nats://localhost:4222");
    }
    Secrets.alsoHide(Map.of("--to", to));
    Secrets.alsoHide(sinkProperties);
    return SinkAddress.parse(to, sinkProperties);
  }

  /** The name, if the command line settles it. */
  Optional<String> findName() {
    if (name != null && !name.matches("[\\w.-]+")) {
      throw new StartupFault("--name is made of letters, digits, '.', '-' and '_'");
    }
    return Optional.ofNullable(name)
        .or(() -> to == null ? Optional.empty() : Optional.of(prefix() + "_" + sink().kind()));
  }

  boolean hasOwnName() {
    return name != null;
  }

  /** Tells this relay from one with other tables or another sink, whatever its login. */
  String job() {
    var places =
        Maps.filterKeys(sinkProperties, key -> key.matches("exchange|routingKey|queue|stream"));
    return Hashing.sha256()
        .hashString(
            tables
                + String.valueOf(to).replaceFirst("//[^/]*@", "//")
                + String.join(",", places.values()),
            UTF_8)
        .toString();
  }

  List<ExcludedColumn> excludedColumns() {
    return TablePatterns.unquoted("--exclude-columns", excludedColumns).stream()
        .map(ExcludedColumn::new)
        .toList();
  }

  Optional<String> findPrefix() {
    return Optional.ofNullable(prefix);
  }

  /** Debezium's own defaults, where capture's are the router's, and then the user's. */
  Map<String, String> connectorProperties() {
    properties.keySet().stream()
        .filter(OURS.asMatchPredicate())
        .findFirst()
        .ifPresent(
            key -> {
              throw new StartupFault(
                  "--property "
                      + key
                      + " is set by the relay itself; docs/relay.md says what to use instead");
            });
    if (!properties.getOrDefault("snapshot.mode", "initial").matches("initial|no_data")) {
      throw new StartupFault("snapshot.mode must be initial or no_data");
    }
    Map<String, String> connector =
        new HashMap<>(
            Map.of("topic.prefix", prefix(), "skipped.operations", "t", "max.batch.size", "4096"));
    connector.putAll(properties);
    if (!excludedColumns.isEmpty()) {
      connector.merge(
          "column.exclude.list",
          ExcludedColumn.regex(excludedColumns()),
          (theirs, ours) -> theirs + "," + ours);
    }
    requireValid(Configuration.from(connector));
    return connector;
  }

  /** The connector would find these faults only once it has a slot, and then keep trying. */
  private void requireValid(Configuration connector) {
    connector.validate(
        properties.keySet().stream()
            .map(PostgresConnectorConfig.ALL_FIELDS::fieldWithName)
            .filter(Objects::nonNull)
            .toList(),
        (field, value, problem) -> {
          throw new StartupFault("--property " + field.name() + ": " + problem);
        });
  }
}
