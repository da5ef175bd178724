// Unfolds the class tree in place, and draws an annotation as it is ticked.
import { partOf } from "./parts.js";

const container = document.getElementById("picture");
const form = document.getElementById("annotation");
let picture;

armTwigs(document);
if (container) draw();
form?.addEventListener("change", ({ target }) => target.matches("[data-from]") && draw());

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
    const tree = await partOf(`${address}&part=1`, ".tree").catch(() => null);
    if (!tree) return location.assign(address);
    armTwigs(item.appendChild(tree));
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
  const canvas = Object.assign(document.createElement("div"), { role: "img", ariaLabel: container.dataset.label });
  container.replaceChildren(canvas);
  picture?.unmount();
  picture = chosen.length ? drawPicture(canvas, graphOf(chosen)) : undefined;
}

// As in the graph of triples, a relation is a node between its domain and its range.
function graphOf(chosen) {
  const [nodes, edges] = [new Map(), []];
  for (const [index, { dataset }] of chosen.entries()) {
    const { from, fromName, relation, to, toName } = dataset;
    nodes.set(from, { id: from, label: fromName, topic: true });
    if (!to) continue;
    const id = `triple ${index}`;
    nodes.set(id, { id, label: relation });
    nodes.set(to, { id: to, label: toName, topic: true });
    edges.push({ id: `${id} in`, source: from, target: id });
    edges.push({ id: `${id} out`, source: id, target: to, forward: true });
  }
  return { nodes: [...nodes.values()], edges };
}
