// Keeps what is typed in this browser until it is saved or its writer signs out. An edit is kept with
// the version that it began from.

const PREFIX = "askwire draft ";
const FIELDS = ["title", "text", "tags", "key", "etag", "began"];
const KEPT_MILLIS = 30 * 24 * 60 * 60 * 1000;

const form = document.getElementById("editor");
const place = `${PREFIX}${document.body.dataset.person} ${form?.getAttribute("action")} `;
const name = () => place + form.elements.key?.value;
const read = (key) => JSON.parse(localStorage.getItem(key));
const present = () => FIELDS.filter((field) => form.elements[field]);

function forget(isDone) {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(PREFIX) && isDone(read(key))) localStorage.removeItem(key);
  }
}

function keep() {
  const draft = Object.fromEntries(present().map((field) => [field, form.elements[field].value]));
  localStorage.setItem(name(), JSON.stringify({ ...draft, at: Date.now() }));
}

function bringBack(draft) {
  const fresh = present().map((field) => [field, form.elements[field].value]);
  if (["title", "text", "tags"].every((field) => (draft[field] ?? "") === (form.elements[field]?.value ?? ""))) {
    forget((other) => other.key === draft.key);
    return;
  }
  // This page does not show a conflict that the draft has met, so saving has to meet it again.
  if (draft.began) draft.etag = draft.began;
  const fill = (values) => {
    for (const [field, value] of values) form.elements[field].value = value;
    form.elements.text.dispatchEvent(new Event("input"));
  };
  fill(present().filter((field) => field in draft).map((field) => [field, draft[field]]));
  const notice = document.getElementById("draft");
  notice.hidden = false;
  notice.querySelector("button").onclick = () => {
    localStorage.removeItem(name());
    fill(fresh);
    notice.hidden = true;
  };
}

// The server names the form that it has saved, once.
const saved = /(?:^|; )askwire_saved=([\w-]+)/.exec(document.cookie)?.[1];
if (saved) document.cookie = "askwire_saved=; Path=/; Max-Age=0";
forget((draft) => (saved && draft.key === saved) || draft.at < Date.now() - KEPT_MILLIS);

if (form) {
  // A form that has come back holds the latest text, with the version that the server has shown.
  if ("returned" in form.dataset) {
    forget((draft) => draft.key === form.elements.key?.value);
    keep();
  } else {
    const drafts = Object.keys(localStorage).filter((key) => key.startsWith(place)).map(read);
    if (drafts.length) bringBack(drafts.sort((one, other) => other.at - one.at)[0]);
  }
  form.addEventListener("input", keep);
  form.addEventListener("submit", keep);
}

document.querySelector("[action='/sign-out']")?.addEventListener("submit", () => forget(() => true));
