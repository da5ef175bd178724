// Parts of other pages, fetched to be shown in this one.

/** The first element that matches, or null. It fails if the server does not answer. */
export async function partOf(address, selector) {
  const text = await (await fetch(address)).text();
  return new DOMParser().parseFromString(text, "text/html").querySelector(selector);
}

/** Put in the place of each link the part of its page that `data-part` names. */
export async function fetchParts() {
  // One at a time, since each can keep the server busy.
  for (const place of document.querySelectorAll("[data-part]")) {
    const status = place.querySelector("[role=status]");
    status.textContent = "It is being prepared…";
    const part = await partOf(place.querySelector("a").href, place.dataset.part).catch(() => null);
    if (part) place.replaceWith(part);
    else status.textContent = "";
  }
}
