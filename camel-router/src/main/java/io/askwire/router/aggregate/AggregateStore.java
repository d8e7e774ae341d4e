package io.askwire.router.aggregate;

import io.askwire.router.capture.BatchParticipant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.infinispan.Cache;
import org.infinispan.commons.dataconversion.MediaType;
import org.infinispan.configuration.cache.ConfigurationBuilder;
import org.infinispan.configuration.global.GlobalConfigurationBuilder;
import org.infinispan.configuration.global.ShutdownHookBehavior;
import org.infinispan.manager.DefaultCacheManager;
import org.jdbi.v3.core.Handle;

/**
 * The working aggregates: a bounded Infinispan cache before the ledger. A batch's changes are kept
 * apart until they are written, since the cache may evict at any time.
 */
public final class AggregateStore implements BatchParticipant, AutoCloseable {
  private static final String CACHE_SIZE = "32MB";
  private static final int MOST_UNWRITTEN_CHARS = 4 << 20;

  private final DefaultCacheManager infinispan;
  private final Cache<Long, Aggregate> cache;
  private final Map<Long, Aggregate> unwritten = new HashMap<>();
  private final Map<Long, Question> unwrittenTexts = new HashMap<>();
  private long unwrittenChars;

  /** No higher id is in the ledger, which spares a new question the look-up. */
  private long highestId;

  public AggregateStore() {
    var global = new GlobalConfigurationBuilder().nonClusteredDefault();
    global.serialization().addContextInitializer(new GeneratedAggregateSchema());
    global.shutdown().hookBehavior(ShutdownHookBehavior.DONT_REGISTER);
    global.metrics().gauges(false);
    var local = new ConfigurationBuilder();
    local.encoding().mediaType(MediaType.APPLICATION_PROTOSTREAM).memory().maxSize(CACHE_SIZE);
    infinispan = new DefaultCacheManager(global.build());
    cache = infinispan.createCache("aggregates", local.build());
  }

  Aggregate get(Handle ledger, long id) {
    if (id > highestId) {
      return Aggregate.unseen(id);
    }
    return Optional.ofNullable(unwritten.get(id))
        .or(() -> Optional.ofNullable(cache.get(id)))
        .or(() -> new AggregateTable(ledger).find(id))
        .map(aggregate -> aggregate.isGone() ? aggregate.withoutQuestion() : aggregate)
        .orElseGet(() -> Aggregate.unseen(id));
  }

  /** Applies a change to a question's aggregate, and returns the result. */
  Aggregate update(Handle ledger, long id, UnaryOperator<Aggregate> change) {
    Aggregate before = get(ledger, id);
    return replace(ledger, before, change.apply(before));
  }

  Aggregate replace(Handle ledger, Aggregate before, Aggregate after) {
    long id = after.id();
    Question question = after.question();
    boolean first = unwritten.put(id, after) == null;
    if (question != null) {
      boolean newText = !question.equals(before.question());
      if (newText) {
        unwrittenTexts.put(id, question);
      }
      unwrittenChars += first || newText ? question.text().length() : 0;
    }
    highestId = Math.max(highestId, id);
    if (unwrittenChars > MOST_UNWRITTEN_CHARS) {
      flush(ledger);
    }
    return after;
  }

  /** Changes many aggregates at once, in the ledger. */
  void updateAll(Handle ledger, Consumer<AggregateTable> change) {
    flush(ledger);
    change.accept(new AggregateTable(ledger));
    cache.clear();
  }

  @Override
  public void takeOver(Handle ledger, boolean afresh) {
    forgetUnwritten();
    cache.clear();
    var table = new AggregateTable(ledger);
    table.requireWholeRowsInLog();
    if (afresh) {
      table.deleteAll();
    }
    highestId = table.highestId();
  }

  @Override
  public void flush(Handle ledger) {
    if (!unwritten.isEmpty()) {
      new AggregateTable(ledger).save(List.copyOf(unwritten.values()), unwrittenTexts);
      cache.putAll(unwritten);
      forgetUnwritten();
    }
  }

  @Override
  public void close() {
    infinispan.stop();
  }

  private void forgetUnwritten() {
    unwritten.clear();
    unwrittenTexts.clear();
    unwrittenChars = 0;
  }
}
