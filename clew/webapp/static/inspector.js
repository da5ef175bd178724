// The panel under the chain picture: a hop's evidence, or what can be done with a concept.

/** Those of the hops that have the node or are the edge with this id. */
export const hopsAt = (hops, id) =>
  hops.filter(({ dataset }) => [dataset.edge, dataset.from, dataset.to].includes(id));

export function inspect(picture, hops) {
  const [panel, menu, actions] = ["inspector", "pick", "actions"].map((id) => document.getElementById(id));

  function pick(id) {
    const [element, own] = [picture.getElementById(id), hopsAt(hops, id)];
    picture.elements().removeClass("picked");
    menu.value = element.addClass("picked").id() ?? "";
    if (element.empty()) return panel.replaceChildren();
    if (element.isEdge()) return panel.replaceChildren(evidenceOf(own[0]));
    const row = [...actions.content.children].find(({ dataset }) => dataset.node === id);
    panel.replaceChildren(row.cloneNode(true), ...crossingsAmong(own).map(evidenceOf));
  }

  picture.on("tap", ({ target }) => pick(target === picture ? "" : target.id()));
  menu.addEventListener("change", () => pick(menu.value));
  fillMenu(menu, picture);
}

// The way to the picture's parts for those who use no pointer.
function fillMenu(menu, picture) {
  const title = (part) =>
    part.isNode() ? part.data("label") : `${title(part.source())} – ${title(part.target())}`;
  const group = (label, parts) => {
    const options = Object.assign(document.createElement("optgroup"), { label });
    options.append(...parts.map((part) => new Option(title(part), part.id())));
    return options;
  };
  const groups = [group("Concepts", picture.nodes()), group("Hops", picture.edges())];
  menu.replaceChildren(new Option("choose one", ""), ...groups);
}

// A crossing starts and ends in one node. Several chains can hold the same one.
function crossingsAmong(hops) {
  const crossings = hops.filter(({ dataset }) => dataset.from === dataset.to);
  return [...new Map(crossings.map((hop) => [hop.querySelector(".claim").textContent, hop])).values()];
}

function evidenceOf(hop) {
  const list = Object.assign(document.createElement("ul"), { className: "hops" });
  list.appendChild(hop.cloneNode(true)).classList.remove("lit");
  return list;
}
