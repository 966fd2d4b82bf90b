// What both pages use. The user's text reaches the page only through text nodes and the canvas.
// biome-ignore-all lint/correctness/noUnusedVariables: each page's own script uses these.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const COLOURS = ["#2563a8", "#e08a1e", "#2f9470", "#8b5bb5", "#4aa8c9", "#9a7b4f", "#c75d9b", "#6b7c8c"];
// The default tooltip is HTML.
const TOOLTIP = { renderMode: "richText", confine: true };

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function format(value) {
  if (typeof value !== "number") return value;
  if (!Number.isFinite(value)) return "";
  return value.toLocaleString(
    "en",
    Math.abs(value) >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  );
}

/**
 * Shows rows in a table that sorts by any column.
 * @param {[string, function(*): (string|number), string?][]} columns title, value, and "id" for a number to show as it is
 * @param {function(HTMLElement, *): void} [decorate] called with each line and its row
 */
function showTable(place, columns, rows, decorate, sortedBy = -1, direction = -1) {
  const isNumber = ([, value]) => rows.length > 0 && typeof value(rows[0]) === "number";
  const head = columns.map((column, index) => {
    const button = element("button", "", column[0]);
    button.onclick = () => showTable(place, columns, rows, decorate, index, index === sortedBy ? -direction : -1);
    const cell = element("th", isNumber(column) ? "number" : "", button);
    if (index === sortedBy) cell.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    return cell;
  });
  const key = sortedBy < 0 ? () => 0 : columns[sortedBy][1];
  const lines = [...rows]
    .sort((a, b) => direction * ((key(a) > key(b)) - (key(a) < key(b))))
    .map((row) => {
      const cells = columns.map((column) => {
        const value = column[1](row);
        return element("td", isNumber(column) ? "number" : "", column[2] === "id" ? String(value) : format(value));
      });
      const line = element("tr", "", ...cells);
      if (decorate) decorate(line, row);
      return line;
    });
  place.replaceChildren(
    element("table", "", element("thead", "", element("tr", "", ...head)), element("tbody", "", ...lines)),
  );
}

function chartIn(place) {
  const chart = echarts.init(place);
  window.addEventListener("resize", () => chart.resize());
  return chart;
}

function showDistributions(names) {
  const kinds = [
    ["sizes", "Community size", "Communities, on a log scale"],
    ["norm_degrees", "Norm degree", "Members by degree over community size"],
    ["centralizations", "Degree centralization", "Communities, from clique (0) to star (1), on a log scale"],
  ];
  const places = kinds.map(([, title, note]) => {
    const place = element("div", "chart");
    byId("distributions").append(element("section", "", element("h2", "", title), element("p", "note", note), place));
    return place;
  });
  kinds.forEach(([kind], index) => {
    const labels = data.distributions
      .map((run) => Object.keys(run[kind]))
      .reduce((a, b) => (b.length > a.length ? b : a));
    const logarithmic = kind !== "norm_degrees";
    // On a true log axis a count of one would have no bar.
    const height = (count) => (logarithmic && count > 0 ? 1 + Math.log10(count) : count);
    chartIn(places[index]).setOption({
      animation: false,
      color: COLOURS,
      grid: { left: 4, right: 10, top: names.length > 1 ? 30 : 10, bottom: 2, containLabel: true },
      legend: { show: names.length > 1 },
      tooltip: {
        ...TOOLTIP,
        trigger: "axis",
        formatter: (bars) => bars.map((bar) => `${bar.seriesName} ${bar.name}: ${format(bar.data.count)}`).join("\n"),
      },
      xAxis: { type: "category", data: labels },
      yAxis: { minInterval: 1, axisLabel: { formatter: (at) => format(logarithmic && at > 0 ? 10 ** (at - 1) : at) } },
      series: data.distributions.map((run, i) => ({
        type: "bar",
        name: names[i],
        data: labels.map((label) => ({ count: run[kind][label] || 0, value: height(run[kind][label] || 0) })),
      })),
    });
  });
}
