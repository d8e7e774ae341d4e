# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# Deliver to a chat service's incoming webhook.
- route:
    id: channel-chat
    from:
      uri: outbox:chat
      parameters:
        requires: CHAT_WEBHOOK_URL
        concurrency: 1
      steps:
        - setHeader:
            name: Content-Type
            constant: application/json
        - to: "{{env:CHAT_WEBHOOK_URL}}"
