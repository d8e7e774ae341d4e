# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# Deliver events to the exchange askwire.events: persistent, confirmed, and in order for each question.
- route:
    id: channel-rabbitmq
    from:
      uri: outbox:rabbitmq
      parameters:
        requires: ASKWIRE_AMQP_URL
        concurrency: 32
      steps:
        - to: rabbitmq:publish
