-- Seals the cookie that a browser carries to the OpenID Connect provider and back.
insert into askwire_app.secret (name) values ('oidc');
