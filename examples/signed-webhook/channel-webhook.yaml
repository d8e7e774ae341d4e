# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# Deliver by HTTP POST, signed as the Standard Webhooks specification says.
- route:
    id: channel-webhook
    from:
      uri: outbox:webhook
      parameters:
        requires: WEBHOOK_URL, WEBHOOK_SECRET
      steps:
        - to:
            uri: sign:webhook
            parameters:
              secretIn: WEBHOOK_SECRET
        - to: "{{env:WEBHOOK_URL}}"
