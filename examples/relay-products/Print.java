import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Map;

/** Prints the stream queue {@code products} from its start, and then as it grows. */
class Print {
  public static void main(String[] arguments) throws Exception {
    var json = new ObjectMapper();
    var factory = new ConnectionFactory();
    factory.setUri(arguments[0]);
    Channel channel = factory.newConnection().createChannel();
    channel.basicQos(100);
    channel.basicConsume(
        "products",
        false,
        Map.of("x-stream-offset", "first"),
        (consumer, delivery) -> {
          JsonNode change = json.readTree(delivery.getBody()).get("payload");
          JsonNode row = change.get(change.hasNonNull("after") ? "after" : "before");
          // Debezium sends a numeric as the bytes of its unscaled value.
          var price = new BigDecimal(new BigInteger(row.get("price").binaryValue()), 2);
          System.out.println(
              change.get("op").asText() + " " + row.get("id") + " " + row.get("name").asText() + " " + price);
          channel.basicAck(delivery.getEnvelope().getDeliveryTag(), false);
        },
        consumer -> {});
  }
}
