create table todos (
  id serial primary key,
  title text not null,
  done boolean not null default false
);
insert into todos (title) values ('Buy milk'), ('Water the plants');
