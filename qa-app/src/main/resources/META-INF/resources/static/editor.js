// The editor's preview, similar questions and toolbar.

import { fields, html } from "./fragments.js";

const MOST_CHARACTERS = 100_000;
const form = document.getElementById("editor");
const text = form?.elements.text;

// Fills the target once typing pauses. A reply that a later one has overtaken is dropped.
function whileTyping(input, target, load) {
  let latest;
  input.addEventListener("input", () => {
    clearTimeout(latest);
    const mine = setTimeout(async () => {
      const fragment = await load();
      if (mine === latest && typeof fragment === "string") target.innerHTML = fragment.trim();
    }, 250);
    latest = mine;
  });
}

// execCommand keeps the browser's undo history.
function replace(start, end, replacement) {
  text.focus();
  text.setSelectionRange(start, end);
  document.execCommand("insertText", false, replacement);
}

// Markdown's marks count only where they touch the words, and within one line.
function wrap(before, after) {
  const { selectionStart: start, selectionEnd: end, value } = text;
  const chosen = value.slice(start, end);
  if (before.includes("\n") || !chosen.trim()) {
    replace(start, end, before + chosen + after);
    text.setSelectionRange(start + before.length, end + before.length);
  } else {
    replace(start, end, chosen.replace(/\S(.*\S)?/g, (words) => before + words + after));
  }
}

// Takes whole lines, and keeps the line below from joining the quote or the list.
function prefix(mark) {
  const { selectionStart, selectionEnd, value } = text;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const last = selectionEnd > selectionStart && value[selectionEnd - 1] === "\n" ? selectionEnd - 1 : selectionEnd;
  const end = `${value}\n`.indexOf("\n", last);
  const below = value.slice(end + 1).split("\n", 1)[0];
  const lines = (start > 0 && start === end ? "\n" : "") + value.slice(start, end).replace(/^/gm, mark);
  replace(start, end, lines + (below.trim() && !below.startsWith(mark) ? "\n" : ""));
  text.setSelectionRange(start + lines.length, start + lines.length);
}

if (form) {
  const similar = document.getElementById("similar");
  const { title } = form.elements;
  if (similar) whileTyping(title, similar, () => html(`/similar?${new URLSearchParams({ title: title.value })}`));
  whileTyping(text, document.getElementById("preview"), () => html("/preview", { method: "POST", body: fields(form) }));

  text.addEventListener("input", () => {
    const length = text.value.length > MOST_CHARACTERS ? [...text.value].length : 0;
    text.setCustomValidity(length > MOST_CHARACTERS ? `This has ${length} characters, and the limit is ${MOST_CHARACTERS}.` : "");
  });
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });

  const toolbar = form.querySelector(".toolbar");
  toolbar.hidden = false;
  toolbar.addEventListener("click", ({ target }) => {
    const { before, after, lines } = target.closest("button")?.dataset ?? {};
    if (lines) prefix(lines);
    else if (before) wrap(before, after);
  });
}
