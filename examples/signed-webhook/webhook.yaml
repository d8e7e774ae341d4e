# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# Send every create, edit, delete and restore to a webhook, as a CloudEvent.
- route:
    id: webhook
    from:
      uri: change:*.created,*.edited,*.deleted,*.restored
      steps:
        - to: cloudevent:json
        - to: outbox:webhook
