// The bar charts of the report and of the comparison.
// biome-ignore-all lint/correctness/noUnusedVariables: each page's own script uses these.
"use strict";

const COLOURS = ["#2563a8", "#e08a1e", "#2f9470", "#8b5bb5", "#4aa8c9", "#9a7b4f", "#c75d9b", "#6b7c8c"];
// The default tooltip is HTML.
const TOOLTIP = { renderMode: "richText", confine: true };

function chartIn(place) {
  const chart = echarts.init(place);
  window.addEventListener("resize", () => chart.resize());
  return chart;
}

function showDistributions(names) {
  if (data.distributions.every((run) => Object.keys(run.sizes).length === 0)) return;
  const kinds = [
    ["sizes", "Community size", "Communities, on a log scale"],
    ["norm_degrees", "Norm degree", "Members by degree over community size"],
    ["centralizations", "Degree centralization", "Communities, from clique (0) to star (1), on a log scale"],
  ];
  const places = kinds.map(([, title, words]) => {
    const place = element("div", "chart");
    byId("distributions").append(section(title, note(words), place));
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
      legend: { show: names.length > 1, type: "scroll" },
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

/** A bar for each level of each field: how much it says for one person, or against. */
function showMatch([name, match]) {
  const bars = match.fields.flatMap((field) =>
    Object.entries(field.weights).map(([level, bits]) => ({
      name: `${field.name}: ${level}`,
      value: bits,
      itemStyle: { color: COLOURS[bits > 0 ? 0 : 1] },
      label: { position: bits > 0 ? "right" : "left" },
    })),
  );
  const place = element("div", "chart");
  place.style.height = `${50 + 18 * bars.length}px`;
  place.setAttribute("role", "img");
  place.setAttribute("aria-label", bars.map((bar) => `${bar.name} ${bar.value.toFixed(1)}`).join("; "));
  const notes = [
    `${counted(match.matched_records, "record")} belong to ${counted(match.persons, "repeated person")}.`,
    `The model was ${match.learnt ? "learnt from these records" : "taken from an earlier run"}.`,
    "Each bit doubles the odds that two records are one person and not strangers.",
    "These are the usual weights: a rare value counts for more, and a common one for less.",
  ];
  const blocking = [
    `${counted(match.compared_pairs, "pair was", "pairs were")} compared, for agreeing in one of these: ${match.blocking.join("; ")}.`,
    match.crowded_blocks > 0 ? `Compared in part: ${counted(match.crowded_blocks, "crowded block")}.` : "",
  ];
  byId("matches").append(section(`How records were matched: ${name}`, note(notes), place, note(blocking)));
  chartIn(place).setOption({
    animation: false,
    grid: { left: 4, right: 40, top: 4, bottom: 20, containLabel: true },
    xAxis: { name: "bits", nameLocation: "middle", nameGap: 22, boundaryGap: ["5%", "5%"] },
    yAxis: {
      type: "category",
      inverse: true,
      data: bars.map((bar) => bar.name),
      axisLabel: { interval: 0 },
      axisTick: { show: false },
    },
    series: [{ type: "bar", data: bars, label: { show: true, formatter: (bar) => bar.value.toFixed(1) } }],
  });
}
