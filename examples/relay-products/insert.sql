-- A product every two seconds, until Ctrl-C.
INSERT INTO products (name, price)
VALUES ((ARRAY['Cup', 'Kettle', 'Saucer', 'Tray'])[1 + floor(random() * 4)], 1 + random() * 50)
\watch 2
