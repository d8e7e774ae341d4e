insert into todos (title) values ('Book the dentist');
update todos set done = true where title = 'Buy milk';
delete from todos where title = 'Water the plants';
