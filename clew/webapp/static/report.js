// The report that a visitor puts together. The browser keeps the query of its address between pages.
const STORED = "clew report";

const draft = () => new URLSearchParams(localStorage.getItem(STORED) ?? "");
const haveSameQuestions = (a, b) => String(a.getAll("q")) === String(b.getAll("q"));

export function keepReport() {
  const [link, button] = ["to-report", "add-to-report"].map((id) => document.getElementById(id));

  function show() {
    const questions = draft().getAll("q");
    link.search = draft();
    link.textContent = questions.length ? `Report (${questions.length})` : "Report";
    if (!button) return;
    const isIn = questions.includes(button.dataset.entry);
    button.textContent = isIn ? "Take out of the report" : "Add to the report";
  }

  function store(query) {
    // What was taken out can be put back on the page that shows it, and is then forgotten.
    for (const name of ["out", "download"]) query.delete(name);
    localStorage.setItem(STORED, query);
    show();
  }

  button?.addEventListener("click", (event) => {
    event.preventDefault();
    const [query, { entry }] = [draft(), button.dataset];
    if (query.has("q", entry)) query.delete("q", entry);
    else query.append("q", entry);
    store(query);
  });
  const editor = document.getElementById("report");
  if (editor) keepEdits(editor, store);
  else if (link.ariaCurrent && !location.search && draft().has("q")) location.replace(`?${draft()}`);
  for (const event of ["pageshow", "storage"]) window.addEventListener(event, show);
  show();
}

// Someone else's report, opened from a link, must not take the place of the visitor's own unasked.
function keepEdits(editor, store) {
  let shown = new URLSearchParams(location.search);
  const isOwn = () => !draft().has("q") || haveSameQuestions(draft(), shown);
  const offer = editor.querySelector("#other-report");
  window.addEventListener("pageshow", () => (offer.hidden = isOwn()));
  offer.hidden = isOwn();
  offer.querySelector("button").addEventListener("click", () => {
    store(new URLSearchParams(shown));
    offer.hidden = true;
  });

  const [title, edits] = [editor.querySelector("#title"), editor.querySelectorAll("[data-edit]")];
  title.addEventListener("input", () => {
    for (const edit of edits) edit.search = withTitle(edit.search, title.value);
    shown = withTitle(shown, title.value);
    history.replaceState(null, "", `?${shown}`);
    if (isOwn()) store(new URLSearchParams(shown));
  });
  for (const edit of edits) {
    edit.addEventListener("click", () => isOwn() && store(new URLSearchParams(edit.search)));
  }
}

function withTitle(search, title) {
  const query = new URLSearchParams(search);
  query.set("title", title);
  return query;
}
