// Zoom and pan. A picture never starts smaller than can be read: what does not fit is a drag away.
export const READABLE = 0.88;
const LARGEST_START = 1.1;
const STEP = 1.3;
const KEY_STEP = 60;
const LOW_ENOUGH_TO_STICK = 280;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Adds the controls. It returns a function that sizes and places the picture after a new layout. */
export function zoomable(picture, container, padding) {
  const hint = Object.assign(document.createElement("small"), { textContent: "Drag to see the rest." });
  const zoomBy = (factor) => {
    const renderedPosition = { x: picture.width() / 2, y: picture.height() / 2 };
    picture.zoom({ level: picture.zoom() * factor, renderedPosition });
  };
  const showAll = () => picture.fit(undefined, padding);
  const controls = Object.assign(document.createElement("div"), { className: "zoom" });
  controls.append(
    hint,
    button("−", "Zoom out", () => zoomBy(1 / STEP)),
    button("+", "Zoom in", () => zoomBy(STEP)),
    button("Fit", "Fit the whole picture", showAll),
  );
  container.after(controls);

  // The wheel scrolls the page. With Ctrl, which a touchpad's pinch sends too, it zooms.
  container.parentElement.addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), true);
  container.tabIndex = 0;
  container.addEventListener("keydown", (event) => {
    const [x, y] = ARROWS[event.key] ?? [];
    if (x === undefined || hint.hidden) return;
    event.preventDefault();
    picture.panBy({ x: x * KEY_STEP, y: y * KEY_STEP });
  });
  picture.nodes().panify();

  // While all is in sight, a finger on the picture scrolls the page.
  function update() {
    const { x1, y1, x2, y2 } = picture.elements().renderedBoundingBox();
    hint.hidden = x1 >= 0 && y1 >= 0 && x2 <= picture.width() && y2 <= picture.height();
    container.classList.toggle("movable", !hint.hidden);
  }
  picture.on("viewport", update);
  container.addEventListener("pointerdown", ({ pointerType }) => picture.userPanningEnabled(pointerType !== "touch" || !hint.hidden), true);
  container.addEventListener("pointerenter", () => picture.userPanningEnabled(true));

  return () => {
    const { w, h } = picture.elements().boundingBox({ useCache: false });
    const across = (container.clientWidth - 2 * padding) / w;
    const zoom = Math.min(Math.max(across, READABLE), LARGEST_START);
    // Some of the page stays in reach, to scroll it by.
    const tallest = across < READABLE ? 0.7 * window.innerHeight : 1400;
    const height = Math.min(Math.max(h * zoom + 2 * padding, 110), tallest);
    container.style.height = `${height}px`;
    container.classList.toggle("low", height <= LOW_ENOUGH_TO_STICK);
    const whole = Math.min(across, (height - 2 * padding) / h);
    picture.resize().zoomRange(Math.min(whole, 0.5), 3).zoom(zoom).center();
    startAtFirstNode(picture, padding);
    update();
  };
}

function startAtFirstNode(picture, padding) {
  const { x1, y1, x2, y2 } = picture.nodes().first().renderedBoundingBox();
  const into = (start, end, size) => Math.max(padding - start, 0) + Math.min(size - padding - end, 0);
  picture.panBy({ x: into(x1, x2, picture.width()), y: into(y1, y2, picture.height()) });
}

function button(textContent, ariaLabel, onclick) {
  return Object.assign(document.createElement("button"), { type: "button", textContent, ariaLabel, onclick });
}
