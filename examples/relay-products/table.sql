CREATE TABLE products (
  id    serial PRIMARY KEY,
  name  text NOT NULL,
  price numeric(8, 2) NOT NULL
);

INSERT INTO products (name, price) VALUES ('Teapot', 24.90);
