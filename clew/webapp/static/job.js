// Keeps a job's progress current, and reloads the page for its result.
import { partOf } from "./parts.js";

const PAUSE_MS = 400;
const unreachable = document.getElementById("unreachable");

while (true) {
  await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  const shown = document.getElementById("job");
  const current = await partOf(location.href, "#job").catch(() => undefined);
  shown.hidden = current === undefined;
  unreachable.hidden = !shown.hidden;
  if (shown.hidden) continue;
  if (current?.dataset.state !== "unfinished") break;
  if (!shown.isEqualNode(current)) shown.replaceWith(current);
}
location.reload();
