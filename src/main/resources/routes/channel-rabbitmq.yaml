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
