// The pages work without this script. It asks before a discard, and keeps each page fresh.

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// A button must never turn into one that does something else under the reader's finger.
const identity = (node) => [node.nodeName, node.id, node.getAttribute?.("formaction")].join();

// Changes only what differs, so that focus, a selection, scrolling and open details all stay.
function patch(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  const spare = [...old.childNodes];
  const children = [...fresh.childNodes].map((child) => {
    const place = spare.findIndex((each) => identity(each) === identity(child));
    if (place < 0) return child;
    patch(spare[place], child);
    return spare.splice(place, 1)[0];
  });
  spare.forEach((child) => child.remove());
  // An element that is moved loses its state, so what stands before it gives way instead.
  children.forEach((child, place) => {
    while (child.parentNode === old && child instanceof Element && old.childNodes[place] !== child) old.childNodes[place].remove();
    if (old.childNodes[place] !== child) old.insertBefore(child, old.childNodes[place] ?? null);
  });
}

async function refresh() {
  if (document.hidden || document.querySelector("main[data-still]")) return;
  const html = await fetch(location.origin + location.pathname + location.search, { signal: AbortSignal.timeout(15_000) })
    .then((response) => response.text())
    .catch(() => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("main");
  document.getElementById("unreachable").hidden = Boolean(fresh);
  if (fresh) patch(document.querySelector("main"), fresh);
}

function refreshSoon() {
  setTimeout(() => refresh().finally(refreshSoon), 2000);
}

document.addEventListener("visibilitychange", refresh);
refreshSoon();
