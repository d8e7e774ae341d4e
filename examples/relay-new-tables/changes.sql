CREATE TABLE customers (id int PRIMARY KEY, city text);
CREATE TABLE orders (id int PRIMARY KEY, customer int REFERENCES customers, state text);

INSERT INTO customers VALUES (1, 'Lyon'), (2, 'Oslo');
INSERT INTO orders VALUES (1, 1, 'new'), (2, 2, 'new');
UPDATE customers SET city = 'Bergen' WHERE id = 2;
UPDATE orders SET state = 'paid' WHERE id = 1;
DELETE FROM orders WHERE id = 2;
