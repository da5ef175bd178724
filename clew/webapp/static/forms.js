// What every form gains from JavaScript. All of them work without it.
import { suggestNames, topicIn } from "./combobox.js";

export function improveForms() {
  document.querySelectorAll("input[data-suggest]").forEach(suggestNames);
  document.querySelectorAll("input[data-max-bytes]").forEach(checkSize);
  document.querySelectorAll("[data-reloads]").forEach(reloadOnChange);
  document.querySelectorAll("form").forEach(improve);
}

function improve(form) {
  // Not `form.method`, which a field named "method" would hide.
  const isQuestion = form.getAttribute("method") !== "post";
  form.addEventListener("submit", ({ submitter }) => {
    // A download leaves the page where it is, so nothing would end the waiting look.
    if (![submitter?.name, submitter?.value].includes("download")) form.ariaBusy = true;
  });
  window.addEventListener("pageshow", (event) => {
    form.ariaBusy = null;
    // After "back", show the question that this page answers, not the one typed next.
    if (isQuestion && event.persisted) form.reset();
  });
  form.addEventListener("formdata", sendKeys);
  if (isQuestion) form.addEventListener("formdata", keepAddressShort);
}

function sendKeys({ target: form, formData }) {
  const boxes = [...form.querySelectorAll("input[data-suggest]")];
  const entries = [...formData];
  for (const [name] of entries) formData.delete(name);
  for (const [name, value] of entries) {
    const at = boxes.findIndex((box) => box.name === name);
    formData.append(name, at < 0 ? value : topicIn(...boxes.splice(at, 1)));
  }
}

function keepAddressShort({ target: form, formData }) {
  if (formData.has("do")) return;
  for (const name of new Set(formData.keys())) {
    if (formData.getAll(name).every((value) => value === "")) formData.delete(name);
  }
  for (const { name, dataset } of form.querySelectorAll("[data-default]")) {
    if (formData.get(name) === dataset.default) formData.delete(name);
  }
}

// The rest of the form depends on this field.
function reloadOnChange(field) {
  field.addEventListener("change", () => {
    field.form.ariaBusy = true;
    field.form.submit();
  });
}

// Refuse at once what the server would refuse only after the whole upload.
function checkSize(input) {
  input.addEventListener("change", () => {
    const bytes = [...input.files].reduce((sum, file) => sum + file.size, 0);
    const { maxBytes, maxFiles } = input.dataset;
    const fits = bytes <= Number(maxBytes) && input.files.length <= Number(maxFiles);
    input.setCustomValidity(fits ? "" : "These files are past the limit for an upload.");
    input.reportValidity();
  });
}
