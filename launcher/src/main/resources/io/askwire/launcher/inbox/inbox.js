// Whatever users wrote reaches this page only through textContent, or inside the sandboxed frame.

const POLL_MILLIS = 400;
const PAGE_SIZE = 100;

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector) => document.querySelectorAll(selector);

let chosenId = null; // Until the reader picks a mail, the newest one is shown.
let letter = null;
let preferredForm = 'html';

async function get(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.json();
}

/** Returns a function that brings one list up to date, and gives its items. */
function feed(name, fill) {
  const section = one(`#${name}`);
  const list = one('ol', section);
  let limit = PAGE_SIZE;
  one('.more', section).onclick = () => (limit += PAGE_SIZE);

  function rowOf(item) {
    const row = one(`#${name}-item`).content.firstElementChild.cloneNode(true);
    row.dataset.id = item.id;
    one('time', row).textContent = new Date(item.created).toLocaleTimeString();
    fill(row, item);
    return row;
  }

  return async (receives) => {
    const { total, items } = await get(`api/${name}?limit=${limit}`);
    // Rows that stay are left in place, so that focus and selected text survive.
    const wanted = new Set(items.map((item) => item.id));
    [...list.children].filter((row) => !wanted.has(row.dataset.id)).forEach((row) => row.remove());
    items.forEach((item, index) => {
      const row = list.children[index] ?? null;
      if (row?.dataset.id !== item.id) list.insertBefore(rowOf(item), row);
    });
    one('.count', section).textContent = total.toLocaleString();
    one('.empty', section).hidden = total > 0 || !receives[name];
    one('.elsewhere', section).hidden = receives[name];
    one('.more', section).hidden = total <= items.length;
    return items;
  };
}

const refreshMails = feed('mails', (row, mail) => {
  one('b', row).textContent = mail.to.join(', ');
  one('span', row).textContent = mail.subject || '(no subject)';
  one('button', row).onclick = () => open((chosenId = mail.id));
});

const refreshPosts = feed('posts', (row, post) => {
  one('span', row).textContent = post.text;
});

async function open(id) {
  for (const row of all('#mails li')) one('button', row).ariaCurrent = row.dataset.id === id;
  if (id === letter?.heading.id) return;
  const opened = id ? await get(`api/mail?id=${id}`) : null;
  if (chosenId && chosenId !== id) return;
  letter = opened;
  one('#letter').hidden = !letter;
  if (!letter) return;
  const { subject, to, from, created } = letter.heading;
  one('#subject').textContent = subject || '(no subject)';
  one('#to').textContent = to.join(', ');
  one('#from').textContent = from;
  one('#received').textContent = new Date(created).toLocaleString();
  showForm();
}

function showForm() {
  const form = [preferredForm, 'html', 'text', 'source'].find((name) => letter[name]);
  for (const button of all('[data-form]')) {
    button.hidden = !letter[button.dataset.form];
    button.ariaPressed = button.dataset.form === form;
  }
  // A new frame each time: one that has been hidden, or has loaded while hidden, may stay blank.
  const frame = one('iframe').cloneNode();
  frame.hidden = form !== 'html';
  frame.src = frame.hidden ? 'about:blank' : `api/mail/html?id=${letter.heading.id}`;
  one('iframe').replaceWith(frame);
  one('pre').hidden = form === 'html';
  one('pre').textContent = form === 'html' ? '' : letter[form];
}

async function poll() {
  let live = true;
  try {
    const receives = await get('api/receives');
    const [mails] = await Promise.all([refreshMails(receives), refreshPosts(receives)]);
    // Only a full page can have pushed the chosen mail out of the list; else it has been cleared.
    if (mails.length < PAGE_SIZE && !mails.some((mail) => mail.id === chosenId)) chosenId = null;
    await open(chosenId ?? mails[0]?.id);
  } catch {
    live = false;
  }
  const status = live ? 'Live' : 'Waiting for askwire up';
  if (one('#status').textContent !== status) one('#status').textContent = status;
  one('#status').classList.toggle('away', !live);
  setTimeout(poll, POLL_MILLIS);
}

for (const button of all('[data-form]')) {
  button.onclick = () => {
    preferredForm = button.dataset.form;
    showForm();
  };
}
one('#clear').onclick = () => {
  for (const url of ['api/v1/messages', 'api/posts']) fetch(url, { method: 'DELETE' });
};
poll();
