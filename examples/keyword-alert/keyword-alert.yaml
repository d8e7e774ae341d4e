# yaml-language-server: $schema=https://raw.githubusercontent.com/apache/camel/camel-4.17.0/dsl/camel-yaml-dsl/camel-yaml-dsl/src/generated/resources/schema/camelYamlDsl.json
# Mail the team when a new question has an alarming word in it.
- route:
    id: keyword-alert
    from:
      uri: change:question.created
      steps:
        - setVariable:
            name: words
            simple: "${body.question.title} ${body.question.text}"
        - filter:
            simple: "${variable.words} regex '(?is)(.*[^a-z])?(outage|urgent)([^a-z].*)?'"
            steps:
              - setHeader:
                  name: To
                  constant: team@example.com
              - setHeader:
                  name: Subject
                  simple: "[Alert] ${body.question.title}"
              - to: letter:templates/keyword-alert
              - to: outbox:mail
