openapi: 3.1.0
security:
  - token: []
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: A personal API token from /account. ASKWIRE_AUTH=open needs none.
