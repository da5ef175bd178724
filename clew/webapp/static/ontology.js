// Unfolds the class tree in place, and draws an annotation as it is ticked.
const container = document.getElementById("picture");
const form = document.getElementById("annotation");
let picture;

armTwigs(document);
if (container) draw();
form?.addEventListener("change", ({ target }) => {
  // Ticks belong to one ontology.
  if (target.name === "source") {
    for (const box of form.querySelectorAll("[data-from]")) {
      box.checked = false;
      box.disabled = true;
    }
  }
  if (container && target.matches("select, [data-from]")) draw();
});
form?.addEventListener("submit", ({ submitter }) => {
  // A download leaves the page where it is, so nothing else would end the waiting look.
  if (submitter?.value === "download") setTimeout(() => form.removeAttribute("aria-busy"));
});

function armTwigs(root) {
  for (const twig of root.querySelectorAll(".twig")) {
    twig.hidden = false;
    twig.addEventListener("click", () => toggle(twig));
  }
}

async function toggle(twig) {
  const item = twig.parentElement;
  const opens = twig.ariaExpanded !== "true";
  twig.ariaExpanded = opens;
  if (!item.dataset.asked) {
    item.dataset.asked = true;
    const address = item.querySelector("a").href;
    const response = await fetch(`${address}&part=1`).catch(() => null);
    if (!response?.ok) return location.assign(address);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    armTwigs(item.appendChild(page.querySelector(".tree")));
  }
  item.querySelector(".tree")?.toggleAttribute("hidden", twig.ariaExpanded !== "true");
}

async function draw() {
  const { drawPicture } = await import("./picture.js");
  const chosen = [...document.querySelectorAll("li[data-from], [data-from]:checked")];
  for (const button of document.querySelectorAll("[data-needs-ticks]")) button.disabled = !chosen.length;
  document.getElementById("no-picture")?.toggleAttribute("hidden", chosen.length > 0);
  container.hidden = !chosen.length;
  // Each drawing watches its own element for changes of size, so it gets a new one.
  container.replaceChildren(document.createElement("div"));
  picture?.unmount();
  picture = chosen.length ? drawPicture(container.firstChild, ...elementsOf(chosen)) : undefined;
}

// As in the graph of triples, a relation is a node between its domain and its range.
function elementsOf(chosen) {
  const [nodes, edges] = [new Map(), []];
  for (const [index, { dataset }] of chosen.entries()) {
    const { from, fromName, relation, to, toName } = dataset;
    nodes.set(from, { id: from, label: fromName, classes: ["topic"] });
    if (!to) continue;
    const id = `triple ${index}`;
    nodes.set(id, { id, label: relation, classes: [] });
    nodes.set(to, { id: to, label: toName, classes: ["topic"] });
    edges.push({ id: `${id} in`, source: from, target: id, classes: [] });
    edges.push({ id: `${id} out`, source: id, target: to, classes: ["forward"] });
  }
  return [[...nodes.values()], edges];
}
