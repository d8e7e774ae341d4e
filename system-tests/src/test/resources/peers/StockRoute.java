import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.main.Main;
import org.apache.kafka.connect.data.Struct;
import org.infinispan.Cache;
import org.infinispan.configuration.cache.ConfigurationBuilder;
import org.infinispan.configuration.global.GlobalConfigurationBuilder;
import org.infinispan.manager.DefaultCacheManager;

/** Notifications from stock Camel parts. Its arguments are the URIs of its two endpoints. */
public final class StockRoute extends RouteBuilder {
  private record Question(String asker, int answers) {}

  private final Cache<Long, Question> questions =
      new DefaultCacheManager(new GlobalConfigurationBuilder().nonClusteredDefault().build())
          .createCache("questions", new ConfigurationBuilder().build());
  private final String changes;
  private final String mail;

  private StockRoute(String changes, String mail) {
    this.changes = changes;
    this.mail = mail;
  }

  public static void main(String[] uris) throws Exception {
    var main = new Main();
    main.configure().addRoutesBuilder(new StockRoute(uris[0], uris[1]));
    main.run();
  }

  @Override
  public void configure() {
    from(changes).process(this::aggregate).removeHeaders("CamelDebezium*").to(mail);
  }

  private void aggregate(Exchange exchange) {
    Struct row = exchange.getIn().getBody(Struct.class);
    boolean isAnswer = row.schema().field("question_id") != null;
    Long id = row.getInt64(isAnswer ? "question_id" : "id");
    Question known = questions.get(id);
    Question question =
        known == null
            ? new Question(row.getString("email"), 0)
            : new Question(known.asker(), known.answers() + 1);
    questions.put(id, question);
    exchange.getIn().setHeader("To", question.asker());
    exchange.getIn().setHeader("Subject", "Question " + id + " has " + question.answers() + " answers");
    exchange.getIn().setBody(row.getString("text"));
  }
}
