// What every page gains from JavaScript.
import { improveForms } from "./forms.js";
import { fetchParts } from "./parts.js";
import { keepReport } from "./report.js";

improveForms();
fetchParts();
keepReport();
