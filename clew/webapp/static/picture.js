// Draws a small graph in layers: left to right, or downwards where that fits the page better.
import cytoscape from "./vendor/cytoscape.js";
import dagre from "./vendor/dagre.js";
import { READABLE, zoomable } from "./zoom.js";

const PADDING = 16;
const LINE_HEIGHT = 17;
const CLASSES = ["topic", "crossing", "forward", "backward", "inferred", "labelled", "around"];

/**
 * nodes: [{id, label}]; edges: [{id, source, target}], in reading order. Each can also have any of
 * CLASSES set to true. The classes "lit", "dim" and "picked" are for the caller to add.
 */
export function drawPicture(container, { nodes, edges }) {
  const picture = cytoscape({
    container,
    elements: [...nodes, ...edges].map((data) => ({ data, classes: CLASSES.filter((name) => data[name]) })),
    layout: { name: "null" },
    style: [],
    boxSelectionEnabled: false,
    autounselectify: true,
    autoungrabify: true,
  });
  const showAnew = zoomable(picture, container, PADDING);

  let width;
  function draw() {
    width = container.clientWidth;
    const isNarrow = width < 640;
    picture.nodes().forEach((node) => node.data(box(node, container, isNarrow ? 84 : 150)));
    picture.style(style(getComputedStyle(container)));
    arrange(picture, width, isNarrow);
    showAnew();
  }
  draw();
  new ResizeObserver(() => width === container.clientWidth || draw()).observe(container);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  return picture;
}

/** The whole picture as a PNG with a margin. */
export async function pngOf(picture, background) {
  const [scale, margin] = [2, 3 * PADDING];
  const drawn = await createImageBitmap(picture.png({ output: "blob", full: true, scale }));
  const canvas = new OffscreenCanvas(drawn.width + 2 * margin, drawn.height + 2 * margin);
  const context = Object.assign(canvas.getContext("2d"), { fillStyle: background });
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(drawn, margin, margin);
  return canvas.convertToBlob();
}

const ruler = document.createElement("canvas").getContext("2d");

// The label broken into lines, and the room that they need.
function box(node, container, widest) {
  ruler.font = `${node.hasClass("topic") ? 600 : 400} 13px ${getComputedStyle(container).fontFamily}`;
  const measure = (text) => ruler.measureText(text).width;
  const letters = [...node.data("label")];
  const label = letters.length > 48 ? `${letters.slice(0, 47).join("")}…` : letters.join("");
  const lines = [];
  for (const word of label.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && measure(longer) <= widest) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  const width = Math.max(...lines.map(measure)) + 22;
  return { text: lines.join("\n"), width, height: lines.length * LINE_HEIGHT + 13 };
}

function arrange(picture, width, isNarrow) {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  const layOut = (rankdir, ranksep) => {
    graph.setGraph({ rankdir, nodesep: 12, edgesep: 14, ranksep });
    picture.nodes().forEach((node) => {
      graph.setNode(node.id(), { width: node.data("width"), height: node.data("height") });
    });
    picture.edges().forEach((edge) => {
      // Heavier edges are kept shorter and straighter.
      const weight = edge.hasClass("around") ? 1 : 4;
      graph.setEdge(edge.source().id(), edge.target().id(), { weight }, edge.id());
    });
    dagre.layout(graph);
    return graph.graph().width;
  };
  const least = picture.edges(".labelled").nonempty() ? 90 : 44;
  const fits = (needed) => needed * READABLE <= width - 2 * PADDING;
  if (isNarrow) layOut("TB", least);
  else if (fits(layOut("LR", least))) {
    const gaps = new Set(graph.nodes().map((id) => graph.node(id).x)).size - 1;
    const spare = width - 6 * PADDING - graph.graph().width;
    if (spare > 0 && gaps) layOut("LR", Math.min(least + spare / gaps, 190));
  } else if (!fits(layOut("TB", least))) layOut("LR", least);
  picture.nodes().positions((node) => graph.node(node.id()));
  for (const edge of graph.edges()) bend(picture.getElementById(edge.name), graph.edge(edge).points);
}

// An edge that skips a layer follows dagre's route around the nodes in between.
function bend(edge, points) {
  edge.removeStyle();
  if (points.length <= 3 || edge.isLoop()) return;
  const [start, end] = [edge.source().position(), edge.target().position()];
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(dx, dy);
  const inner = points.slice(1, -1).map(({ x, y }) => [x - start.x, y - start.y]);
  edge.style({
    "curve-style": "unbundled-bezier",
    "edge-distances": "node-position",
    "control-point-weights": inner.map(([x, y]) => (x * dx + y * dy) / length ** 2),
    "control-point-distances": inner.map(([x, y]) => (y * dx - x * dy) / length),
  });
}

function style(page) {
  const colour = (name) => page.getPropertyValue(`--${name}`).trim();
  const stroke = (name) => ({
    "line-color": colour(name),
    "source-arrow-color": colour(name),
    "target-arrow-color": colour(name),
  });
  const rules = {
    node: {
      shape: "round-rectangle",
      width: "data(width)",
      height: "data(height)",
      label: "data(text)",
      color: colour("ink"),
      "background-color": colour("paper"),
      "border-color": colour("edge"),
      "border-width": 1,
      "font-family": page.fontFamily.replaceAll('"', ""),
      "font-size": 13,
      "line-height": LINE_HEIGHT / 13,
      "text-valign": "center",
      "text-wrap": "wrap",
      "overlay-opacity": 0,
    },
    edge: { "curve-style": "bezier", width: 1.4, "overlay-opacity": 0, ...stroke("edge") },
    "edge.forward": { "target-arrow-shape": "triangle" },
    "edge.backward": { "source-arrow-shape": "triangle" },
    "edge.inferred": { "line-style": "dashed" },
    "edge.labelled": {
      label: "data(label)",
      color: colour("muted"),
      "font-size": 12,
      "text-rotation": "autorotate",
      "text-background-color": colour("card"),
      "text-background-opacity": 1,
    },
    "node.around": {
      color: colour("muted"),
      "background-color": colour("card"),
      "border-color": colour("line"),
    },
    "node.crossing": { "border-style": "double", "border-width": 4 },
    "edge.around": { width: 1, "line-opacity": 0.45 },
    "edge.lit": { width: 2.2, ...stroke("accent") },
    "node.lit": { "border-color": colour("accent"), "background-color": colour("tint") },
    "node.topic": {
      color: colour("on-accent"),
      "background-color": colour("accent"),
      "border-color": colour("accent"),
      "font-weight": 600,
    },
    ".dim": { opacity: 0.45 },
    ".picked": {
      opacity: 1,
      "underlay-color": colour("accent"),
      "underlay-opacity": 0.25,
      "underlay-padding": 4,
    },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
