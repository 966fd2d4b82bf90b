// What every page uses. The user's text reaches a page only through text nodes, attributes that run nothing, and the canvas.
// biome-ignore-all lint/correctness/noUnusedVariables: each page's own script uses these.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

/** Children may be nested lists. Those that are null, false or empty are left out. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.flat(Infinity).filter((child) => child !== "" && child !== false && child != null));
  return made;
}

const note = (...sentences) => element("p", "note", sentences.flat().filter(Boolean).join(" "));
const section = (title, ...children) => element("section", "", element("h2", "", title), children);
const badge = (kind, text) => element("span", `badge ${kind}`, text);
const anchor = (href, ...children) => Object.assign(element("a", "", children), { href });

function format(value) {
  if (typeof value !== "number") return value;
  if (!Number.isFinite(value)) return "";
  return value.toLocaleString(
    "en",
    Math.abs(value) >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  );
}

const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const counted = (count, one, many = `${one}s`) => `${format(count)} ${count === 1 ? one : many}`;

/** An address within the page, such as #/community/7. */
function address(view, parameters = {}) {
  const query = new URLSearchParams(parameters).toString();
  return `#/${view}${query ? `?${query}` : ""}`;
}

function currentAddress() {
  const [view, ...query] = location.hash.slice(2).split("?");
  return { view, parameters: new URLSearchParams(query.join("?")) };
}

function figures(entries) {
  const shown = entries.filter((entry) => entry && entry[1] !== "");
  return element(
    "div",
    "figures",
    shown.map(([name, value]) => element("div", "figure", element("b", "", format(value)), name)),
  );
}

/** A run's settings, as pairs of a name and a text. */
function describeSettings({ settings, algorithm }) {
  const { probability = {}, links = [] } = settings;
  const texts = {
    ...settings,
    links: links.map((link) => (link in probability ? `${link} (p\u00a0=\u00a0${probability[link]})` : link)),
    algorithm: algorithm === settings.algorithm ? algorithm : `${algorithm}, chosen by ${settings.algorithm}`,
  };
  return Object.entries(texts)
    .filter(([name, value]) => value !== null && name !== "probability")
    .map(([name, value]) => [name.replaceAll("_", " "), [value].flat().join(", ")]);
}

/** A table that sorts by any column, and keeps that order when it is given other rows. */
class Table {
  #sortedBy = -1;
  #direction = -1;

  /**
   * @param {Array<false|[string, function(*): (string|number), (function(*): *)?]>} columns a title, the value to
   *     sort by, and what to show if not that value
   * @param {function(HTMLElement, *): void} [decorate] called with each line and its row
   */
  constructor(columns, className = "", decorate = undefined) {
    this.columns = columns.filter(Boolean);
    this.decorate = decorate;
    this.place = element("div", `table ${className}`);
  }

  show(rows) {
    const key = this.#sortedBy < 0 ? () => 0 : this.columns[this.#sortedBy][1];
    const numeric = this.columns.map(([, value]) => rows.length > 0 && typeof value(rows[0]) === "number");
    const lines = [...rows]
      .sort((a, b) => this.#direction * ((key(a) > key(b)) - (key(a) < key(b))))
      .map((row) => this.#line(row, numeric));
    const head = element(
      "tr",
      "",
      this.columns.map((_, index) => this.#heading(index, numeric[index], rows)),
    );
    this.place.replaceChildren(element("table", "", element("thead", "", head), element("tbody", "", lines)));
    this.place.scrollTop = 0;
    return this.place;
  }

  #heading(index, isNumber, rows) {
    const title = this.columns[index][0];
    const button = element("button", "", title);
    button.onclick = () => {
      this.#direction = index === this.#sortedBy ? -this.#direction : isNumber ? -1 : 1;
      this.#sortedBy = index;
      this.show(rows).querySelectorAll("th")[index].firstChild.focus();
    };
    const cell = element("th", isNumber ? "number" : "", title && button);
    if (index === this.#sortedBy) cell.setAttribute("aria-sort", this.#direction > 0 ? "ascending" : "descending");
    return cell;
  }

  #line(row, numeric) {
    const cells = this.columns.map(([title, value, shown], index) => {
      const length = numeric[index] ? 0 : value(row).length;
      const width = length > 80 ? "long longer" : length > 24 ? "long" : "";
      const cell = element("td", numeric[index] ? "number" : width, shown ? shown(row) : format(value(row)));
      cell.dataset.title = title;
      return cell;
    });
    const line = element("tr", "", cells);
    this.decorate?.(line, row);
    return line;
  }
}

const table = (columns, rows, className, decorate) => new Table(columns, className, decorate).show(rows);

/** A table of rows that are lists of cells. */
const plainTable = (titles, rows) =>
  table(
    titles.map((title, index) => [title, (row) => row[index]]),
    rows,
  );
