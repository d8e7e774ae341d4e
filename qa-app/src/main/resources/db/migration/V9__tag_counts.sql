-- The sum of a tag's rows is the number of its questions. Writers only add rows, so none waits for
-- another that has the same tag, and qa-app sums them up. There is no index, as a tag has no limit.
create table askwire_app.tag_use (
  tag       text not null,
  questions bigint not null,
  summed    boolean not null default false
);
alter table askwire_app.tag_use replica identity full;

create function askwire_app.count_tags() returns trigger
language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
begin
  if tg_op = 'TRUNCATE' then
    truncate askwire_app.tag_use;
  else
    insert into askwire_app.tag_use
    select tag, 1 from unnest(new.tags) tag where tag is not null
    union all
    select tag, -1 from unnest(old.tags) tag where tag is not null;
  end if;
  return null;
end $$;

create trigger tags_on_insert after insert on public.question
  for each row when (new.tags <> '{}') execute function askwire_app.count_tags();
create trigger tags_on_update after update on public.question
  for each row when (old.tags <> new.tags) execute function askwire_app.count_tags();
create trigger tags_on_delete after delete on public.question
  for each row when (old.tags <> '{}') execute function askwire_app.count_tags();
create trigger tags_on_truncate after truncate on public.question
  execute function askwire_app.count_tags();

insert into askwire_app.tag_use
select tag, count(*), true from public.question, unnest(tags) tag where tag is not null group by tag;
