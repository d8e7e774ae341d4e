// Every page works without this script, which only spares page loads and lost text.

const all = (selector) => document.querySelectorAll(selector);
const fields = (form, submitter) => new URLSearchParams(new FormData(form, submitter));

// The HTML at a URL, or null if the server refused or is away.
async function html(url, options) {
  const reply = await fetch(url, { headers: { Accept: "text/html" }, ...options }).catch(() => null);
  return reply?.ok && !new URL(reply.url).pathname.startsWith("/sign-in") ? reply.text() : null;
}

// A link to an answer does not know which page of its question the answer is on.
function findAnswer() {
  const id = /^#answer-(\d+)$/.exec(location.hash)?.[1];
  const tried = new URLSearchParams(location.search).get("answer");
  if (id && id !== tried && all(".pager[data-answers]").length && !all(location.hash).length) {
    location.replace(`?answer=${id}${location.hash}`);
  }
}
findAnswer();
addEventListener("hashchange", findAnswer);

// A form with data-swap replaces that element alone, so a vote keeps a half-written answer.
async function swap(form, submitter) {
  const page = await html(form.action, {
    method: "POST",
    body: fields(form, submitter),
  });
  const id = form.dataset.swap;
  const fresh = page && new DOMParser().parseFromString(page, "text/html").getElementById(id);
  if (fresh) {
    document.getElementById(id).replaceWith(fresh);
    fresh.querySelector(`[data-key="${submitter.dataset.key}"]`)?.focus();
  } else {
    delete form.dataset.swap;
    form.requestSubmit(submitter); // Shows the reason, or the sign-in page.
  }
}

addEventListener("submit", (event) => {
  if (event.target.dataset.swap) {
    event.preventDefault();
    swap(event.target, event.submitter);
  }
});

// Fills the target once typing pauses. A reply that a later one has overtaken is dropped.
function whileTyping(input, target, load) {
  let latest;
  input.addEventListener("input", () => {
    clearTimeout(latest);
    const mine = setTimeout(async () => {
      const fragment = await load();
      if (mine === latest && fragment !== null) target.innerHTML = fragment.trim();
    }, 250);
    latest = mine;
  });
}

for (const target of all("#similar")) {
  const title = document.getElementById("title");
  whileTyping(title, target, () => html(`/similar?${new URLSearchParams({ title: title.value })}`));
}

for (const target of all("#related")) {
  const query = new URLSearchParams({ title: all("h1")[0].textContent.slice(0, 200), beside: target.dataset.question });
  html(`/similar?${query}`).then((fragment) => (target.innerHTML = fragment?.trim() ?? ""));
}

for (const target of all("#preview")) {
  const text = document.getElementById("text");
  whileTyping(text, target, () => html("/preview", { method: "POST", body: fields(text.form) }));
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) text.form.requestSubmit();
  });
}

// Wraps the selection, or starts each of its lines. execCommand keeps the browser's undo history.
for (const toolbar of all(".toolbar")) {
  const text = document.getElementById("text");
  toolbar.hidden = false;
  toolbar.addEventListener("click", ({ target }) => {
    const { before = "", after = "", lines } = target.closest("button")?.dataset ?? {};
    if (!before && !lines) return;
    const { selectionStart: start, selectionEnd: end } = text;
    const chosen = text.value.slice(start, end);
    text.focus();
    document.execCommand("insertText", false, lines ? chosen.replace(/^/gm, lines) : before + chosen + after);
    if (!lines) text.setSelectionRange(start + before.length, end + before.length);
  });
}

addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    document.querySelector("[role=search] input").focus();
  }
});
