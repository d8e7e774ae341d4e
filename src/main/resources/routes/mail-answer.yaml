# Tell an answer's author and the question's author that it was posted or edited.
# A change gives an address one mail, so whoever answers their own question gets only the first.
- route:
    id: mail-answer-author
    from:
      uri: change:answer.created,answer.edited
      steps:
        - setHeader:
            name: To
            simple: "${body.answer.email}"
        - setHeader:
            name: Subject
            simple: "Re: [Askwire] ${body.question.title}"
        - to: letter:templates/your-answer
        - to: outbox:mail

- route:
    id: mail-answer-asker
    from:
      uri: change:answer.created,answer.edited
      steps:
        - setHeader:
            name: To
            simple: "${body.question.email}"
        - setHeader:
            name: Subject
            simple: "Re: [Askwire] ${body.question.title}"
        - to: letter:templates/new-answer
        - to: outbox:mail
