// Runs the query on Ctrl+Enter, and draws a result that holds relationships.
const editor = document.getElementById("editor");
editor.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  editor.requestSubmit();
});

const container = document.getElementById("picture");
if (container) {
  const { drawPicture } = await import("./picture.js");
  const picture = drawPicture(container, JSON.parse(container.dataset.graph));
  picture.on("mouseover mouseout", "node[?concept]", ({ type }) => {
    container.style.cursor = type === "mouseover" ? "pointer" : "";
  });
  picture.on("tap", "node[?concept]", ({ target }) => {
    const topic = target.data("concept");
    location.assign(`${container.dataset.concept}?${new URLSearchParams({ topic })}`);
  });
}
