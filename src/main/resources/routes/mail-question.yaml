# Tell a question's author that it was posted or edited.
- route:
    id: mail-question
    from:
      uri: change:question.created,question.edited
      steps:
        - setHeader:
            name: To
            simple: "${body.question.email}"
        - setHeader:
            name: Subject
            simple: "[Askwire] ${body.question.title}"
        - to: letter:templates/question
        - to: outbox:mail
