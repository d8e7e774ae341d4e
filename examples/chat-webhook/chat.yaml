# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# Announce each new question in a chat room.
- route:
    id: chat
    from:
      uri: change:question.created
      steps:
        - to: mustache:templates/chat.json
        - to: outbox:chat
