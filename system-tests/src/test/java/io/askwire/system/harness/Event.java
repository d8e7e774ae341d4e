package io.askwire.system.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.rabbitmq.client.AMQP;

/** A CloudEvent as read back from RabbitMQ. */
public record Event(String key, AMQP.BasicProperties properties, JsonNode body) {
  public String id() {
    return body.required("id").asText();
  }

  public String subject() {
    return body.required("subject").asText();
  }

  public JsonNode data() {
    return body.required("data");
  }

  public String text() {
    return data().required("text").asText();
  }

  @Override
  public String toString() {
    return key + " " + body;
  }
}
