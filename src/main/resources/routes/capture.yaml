# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# The pipeline itself: rows from PostgreSQL's log become changes, and the changes go through the rules.
# Each batch commits with its checkpoint. The connection comes from the ASKWIRE_DB_ settings.
- route:
    id: capture
    from:
      uri: debezium-postgres:askwire
      parameters:
        tableIncludeList: public.question,public.answer
      steps:
        - choice:
            when:
              - simple: "${header.CamelDebeziumIdentifier} endsWith '.question'"
                steps:
                  - convertBodyTo:
                      type: io.askwire.router.aggregate.Question
                  - convertHeaderTo:
                      name: CamelDebeziumBefore
                      type: io.askwire.router.aggregate.Question
                      mandatory: false
            otherwise:
              steps:
                - convertBodyTo:
                    type: io.askwire.router.aggregate.Answer
                - convertHeaderTo:
                    name: CamelDebeziumBefore
                    type: io.askwire.router.aggregate.Answer
                    mandatory: false
        - process:
            ref: aggregate
        - process:
            ref: rules
