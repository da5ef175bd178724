// Puts the overview in the place of the link to it. A large source takes a while, and the form
// must not wait for that.
const place = document.getElementById("overview");
const status = place.querySelector("[role=status]");

status.textContent = "It is being prepared…";
const response = await fetch(place.querySelector("a").href).catch(() => null);
const text = response?.ok ? await response.text().catch(() => "") : "";
const overview = new DOMParser().parseFromString(text, "text/html").getElementById("overview");
if (overview) place.replaceWith(overview);
else status.textContent = "";
