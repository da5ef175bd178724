// A topic box that suggests names: ARIA's combobox with a list and manual selection.
const PAUSE_MS = 90;

const meanings = new WeakMap();

/** What to send for a box: a key for as long as it shows the name that the key stands for. */
export function topicIn(input) {
  const given = { name: input.defaultValue, topic: input.dataset.key };
  const meant = [meanings.get(input), given].find((each) => each?.name === input.value);
  return meant?.topic ?? input.value;
}

export function suggestNames(input) {
  const list = element("ul", { id: `${input.id}-suggestions`, className: "suggestions" });
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", "Suggestions");
  input.setAttribute("role", "combobox");
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);
  input.after(list);

  let concepts = [];
  let active = -1;
  let latest = 0;

  function show(found) {
    concepts = found;
    list.replaceChildren(...found.map((concept, index) => option(concept, `${list.id}-${index}`)));
    list.hidden = !found.length;
    input.setAttribute("aria-expanded", String(!list.hidden));
    activate(-1);
  }

  function activate(index) {
    active = index;
    [...list.children].forEach((item, at) => item.setAttribute("aria-selected", at === index));
    if (index < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[index].id);
  }

  function close() {
    latest += 1;
    show([]);
  }

  function pick(index) {
    const { name, topic } = concepts[index];
    input.value = name;
    meanings.set(input, { name, topic });
    close();
  }

  async function lookUp() {
    const mine = ++latest;
    activate(-1);
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    if (mine !== latest) return;
    const found = await fetchSuggestions(input);
    if (mine === latest) show(found);
  }

  input.form.addEventListener("reset", () => meanings.delete(input));
  input.addEventListener("input", () => {
    meanings.set(input, { name: input.value, topic: input.value });
    lookUp();
  });
  input.addEventListener("blur", close);
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      if (list.hidden) lookUp();
      else activate((Math.max(active, step < 0 ? 0 : -1) + step + concepts.length) % concepts.length);
    } else if (event.key === "Escape") {
      close();
    } else if (active >= 0 && (event.key === "Enter" || event.key === "Tab")) {
      if (event.key === "Enter") event.preventDefault();
      pick(active);
    }
  });
  // Keeping the focus in the box keeps the list open until the click lands.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", (event) => {
    const index = [...list.children].indexOf(event.target.closest("li"));
    if (index >= 0) pick(index);
  });
  close();
}

async function fetchSuggestions(input) {
  if (!input.value.trim()) return [];
  const query = new URLSearchParams({ text: input.value });
  for (const source of new FormData(input.form).getAll("source")) {
    if (source) query.append("source", source);
  }
  const response = await fetch(`${input.dataset.suggest}?${query}`).catch(() => null);
  return response?.ok ? response.json() : [];
}

function option(concept, id) {
  const details = [concept.alias && `also “${concept.alias}”`, concept.details];
  const item = element("li", { id });
  item.setAttribute("role", "option");
  item.append(
    element("bdi", { textContent: concept.name }),
    " ",
    element("small", { textContent: details.filter(Boolean).join(" · ") }),
  );
  return item;
}

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}
