import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.nats.client.Connection;
import io.nats.client.JetStreamSubscription;
import io.nats.client.Message;
import io.nats.client.Nats;
import java.time.Duration;

/** Prints what JetStream holds for a subject, and ends after a second of silence. */
class Read {
  public static void main(String[] arguments) throws Exception {
    var json = new ObjectMapper();
    try (Connection nats = Nats.connect(arguments[0])) {
      JetStreamSubscription subject = nats.jetStream().subscribe(arguments[1]);
      for (Message message; (message = subject.nextMessage(Duration.ofSeconds(1))) != null; ) {
        JsonNode change = json.readTree(message.getData()).get("payload");
        JsonNode row = change.get(change.hasNonNull("after") ? "after" : "before");
        System.out.println(change.get("op").asText() + " " + row);
        message.ack();
      }
    }
  }
}
