# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# Congratulate the asker once, when a question first has ten live answers.
- route:
    id: ten-answers
    from:
      uri: change:question.peaked
      steps:
        - filter:
            simple: "${body.answerCount} == 10"
            steps:
              - setHeader:
                  name: To
                  simple: "${body.question.email}"
              - setHeader:
                  name: Subject
                  simple: "Ten answers: ${body.question.title}"
              - to: letter:templates/ten-answers
              - to: outbox:mail
