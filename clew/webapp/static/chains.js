// Draws the listed chains in their association graph, and lets list and picture point at each other.
import { hopsAt, inspect } from "./inspector.js";
import { drawPicture, pngOf } from "./picture.js";

const container = document.getElementById("picture");
const chains = [...document.querySelectorAll(".chain")];
const listed = [...document.querySelectorAll(".chain .hop")];

if (container) {
  const picture = drawPicture(container, JSON.parse(container.dataset.graph));
  connect(picture);
  inspect(picture, [...listed, ...document.getElementById("further-hops").content.children]);
  offerDownload(picture);
}

function connect(picture) {
  function light(litChains = [], litHops = []) {
    for (const chain of chains) chain.classList.toggle("lit", litChains.includes(chain));
    for (const hop of listed) hop.classList.toggle("lit", litHops.includes(hop));
    const ids = listed.filter((hop) => litChains.includes(hop.closest(".chain"))).map((hop) => hop.dataset.edge);
    const edges = picture.edges().filter((edge) => ids.includes(edge.id()));
    const lit = edges.union(edges.connectedNodes());
    picture.elements().removeClass("lit dim");
    if (lit.nonempty()) lit.addClass("lit").absoluteComplement().addClass("dim");
  }

  for (const chain of chains) {
    for (const event of ["pointerenter", "focusin"]) chain.addEventListener(event, () => light([chain]));
    for (const event of ["pointerleave", "focusout"]) chain.addEventListener(event, () => light());
  }
  picture.on("mouseover tap", "node, edge", ({ target }) => {
    const found = hopsAt(listed, target.id());
    light(found.map((hop) => hop.closest(".chain")), found);
    container.style.cursor = "pointer";
  });
  picture.on("mouseout", "node, edge", () => {
    container.style.cursor = "";
    light();
  });
}

function offerDownload(picture) {
  const button = document.getElementById("save-picture");
  button.hidden = false;
  button.addEventListener("click", async () => {
    const png = await pngOf(picture, getComputedStyle(container.parentElement).backgroundColor);
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(png), download: "chains.png" }).click();
  });
}
