// The pages work without this script. It asks before a discard, and keeps the overview fresh.

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

async function refresh() {
  const main = document.querySelector("main");
  // A swap would take the focus or a selection from under the reader.
  const isInUse = () => main.matches(":focus-within, :active") || !getSelection().isCollapsed;
  if (document.hidden || isInUse()) return;
  const response = await fetch(location.origin + "/").catch(() => null);
  document.getElementById("unreachable").hidden = Boolean(response?.ok);
  if (response?.ok) {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!isInUse()) main.replaceWith(page.querySelector("main"));
  }
}

function refreshSoon() {
  setTimeout(() => refresh().finally(refreshSoon), 2000);
}

if (document.querySelector("main[data-live]")) refreshSoon();
