// Fetching parts of pages.

export const fields = (form, submitter) => new URLSearchParams(new FormData(form, submitter));

// The HTML at a URL, null if the server refused, or undefined if it is away.
export async function html(url, options) {
  const reply = await fetch(url, { headers: { Accept: "text/html" }, ...options }).catch(() => undefined);
  return reply && (reply.ok && !new URL(reply.url).pathname.startsWith("/sign-in") ? reply.text() : null);
}
