# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# Tell X and RabbitMQ once, when a question first has three live answers.
- route:
    id: popular-question
    from:
      uri: change:question.peaked
      steps:
        - filter:
            simple: "${body.answerCount} == 3"
            steps:
              - multicast:
                  stopOnException: true
                  steps:
                    - pipeline:
                        steps:
                          - to: mustache:templates/popular.txt
                          - to: outbox:x
                    - pipeline:
                        steps:
                          - to: cloudevent:json?type=question.popular
                          - to: outbox:rabbitmq
