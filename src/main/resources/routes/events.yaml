# Publish every create, edit and delete as a CloudEvent.
- route:
    id: events
    from:
      uri: change:question.created,question.edited,question.deleted,answer.*
      steps:
        - to: cloudevent:json
        - to: outbox:rabbitmq
