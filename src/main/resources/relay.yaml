# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# The relay's pipeline. To filter or transform, copy this file, add steps before the sink, and name it in --route.
- route:
    id: relay
    from:
      uri: debezium-postgres:relay
      steps:
        - process:
            ref: sink
