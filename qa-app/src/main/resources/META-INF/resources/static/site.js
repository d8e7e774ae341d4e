// Every page works without its scripts, which only spare page loads and lost text.

import { fields, html } from "./fragments.js";

const all = (selector) => document.querySelectorAll(selector);
const soughtAnswer = () => /^#answer-(\d+)$/.exec(location.hash)?.[1];

// A link to an answer does not know which page of its question the answer is on.
function findAnswer() {
  const id = soughtAnswer();
  const tried = new URLSearchParams(location.search).get("answer");
  if (id && id !== tried && all(".pager[data-answers]").length && !all(location.hash).length) {
    location.replace(`?answer=${id}${location.hash}`);
  }
}
findAnswer();
addEventListener("hashchange", findAnswer);

// The server never sees a fragment, so it could not lead back to the answer after signing in.
for (const next of all("[name=next]")) {
  if (soughtAnswer() && !next.value.includes("#")) next.value += location.hash;
}
if (!location.pathname.startsWith("/sign-in") && !all("#unsent").length) {
  // An error page may stand at an address that only takes a form.
  const page = location.pathname.replace(/\/(vote|accept)$|(?<=^\/account)\/.*/, "").replace(/^\/restore\//, "/deleted/");
  const here = new URLSearchParams({ next: page + location.search + location.hash });
  for (const link of all("a[href^='/sign-in']")) link.search = here;
}

// A form with data-swap replaces that element alone, so the page stays where it is.
async function swap(form, submitter) {
  const page = await html(form.action, { method: "POST", body: fields(form, submitter) });
  const id = form.dataset.swap;
  const fresh = page && new DOMParser().parseFromString(page, "text/html").getElementById(id);
  delete form.dataset.sent;
  if (fresh) {
    form.replaceWith(fresh);
    fresh.querySelector(`[data-key="${submitter.dataset.key}"]`)?.focus();
  } else if (page === undefined) {
    tell("That was not saved: the site cannot be reached.");
  } else {
    delete form.dataset.swap;
    form.requestSubmit(submitter); // Shows the reason, or the sign-in page.
  }
}

// Whoever has signed in again since has another CSRF token.
async function sendAgain(form) {
  const account = new DOMParser().parseFromString((await html("/account")) ?? "", "text/html");
  form.elements.csrf.value = account.querySelector("[name=csrf]")?.value ?? form.elements.csrf.value;
  form.submit();
}

function tell(words) {
  const toast = Object.assign(document.createElement("p"), { className: "error toast", role: "alert", textContent: words });
  document.body.append(toast);
  setTimeout(() => toast.remove(), 5000);
}

// A second click would make the browser drop the reply to the first. After a while it is meant.
addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  const isRepeat = Date.now() - form.dataset.sent < 3000;
  if (isRepeat || form.dataset.swap || form.id === "unsent") event.preventDefault();
  if (isRepeat) return;
  form.dataset.sent = Date.now();
  if (form.dataset.swap) swap(form, event.submitter);
  if (form.id === "unsent") sendAgain(form);
});
addEventListener("pageshow", () => all("[data-sent]").forEach((form) => delete form.dataset.sent));

for (const target of all("#related")) {
  const query = new URLSearchParams({ title: all("h1")[0].textContent.slice(0, 200), beside: target.dataset.question });
  html(`/similar?${query}`).then((fragment) => (target.innerHTML = fragment?.trim() ?? ""));
}

addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    document.querySelector("[role=search] input")?.focus();
  }
});
