-- Each run adds twelve photos: 500 kB of noise each, in base64.
create table if not exists photos (id serial primary key, base64 text not null);

insert into photos (base64)
select translate(encode(string_agg(sha256(uuid_send(gen_random_uuid())), ''), 'base64'), E'\n', '')
from generate_series(1, 12) photo, generate_series(1, 500000 / 32)
group by photo;
