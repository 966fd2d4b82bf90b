"use strict";

const hasFlags = data.link.flagged !== null;
const linkNames = Object.keys(data.link.links);
const communities = data.communities.sort((a, b) => b.surprise - a.surprise || a.rank - b.rank);
const keyName = (key) => `${key.link} ${key.label}`;
const colourOf = (link) => COLOURS[(linkNames.indexOf(link) + 1) % COLOURS.length];
// An undefined measure sorts below every other.
const measureColumns = data.link.measures.map(({ measure }, i) => [
  measure.name,
  (row) => (row.totals[i] === "" ? -Infinity : Number(row.totals[i])),
]);
let picture;
let opened;

function showHeadline() {
  byId("settings").textContent = Object.entries(data.settings)
    .filter(([name, value]) => value !== null && name !== "probability")
    .map(([name, value]) => `${name.replaceAll("_", " ")}: ${[value].flat().join(", ")}`)
    .join("  \u00b7  ");
  for (const [name, value] of Object.entries(data.figures)) {
    byId("figures").append(element("div", "figure", element("b", "", format(value)), name));
  }
}

function showRings() {
  const { rings, leads } = data.profile;
  byId("ring-section").hidden = false;
  byId("ring-note").textContent = [
    `${format(rings.strong)} strong, and ${format(rings.rings - rings.strong)} weak, which innocent sharing could give too.`,
    data.rings.length < rings.rings ? `These are the first ${data.rings.length}; rings.csv has all.` : "",
  ].join(" ");
  const ringColumns = [
    ["Ring", (ring) => ring.id, "id"],
    ...(rings.newAndStrong == null
      ? []
      : [["Before", (ring) => (ring.previousSize ? `${ring.previousSize} members` : "new")]]),
    ["Score", (ring) => ring.score],
    ["Size", (ring) => ring.members.length],
    ...(hasFlags ? [["Flagged", (ring) => ring.flagged]] : []),
    ...measureColumns,
    ["Reasons", (ring) => ring.reasons],
    ["Members", (ring) => ring.members.join(", ")],
  ];
  showTable(byId("rings"), ringColumns, data.rings);
  byId("lead-section").hidden = leads.leads === 0;
  byId("lead-note").textContent =
    `The first ${leads.first.length} of ${format(leads.leads)}. leads.csv has all, each with its nearest known case.`;
  const leadColumns = [
    ["Customer", (lead) => lead.customer],
    ["Score", (lead) => lead.score],
    ["Ring", (lead) => (lead.ring > 0 ? String(lead.ring) : "")],
    ...(leads.newAndLikely == null ? [] : [["New", (lead) => (lead.isNew ? "new" : "")]]),
    ["Via", (lead) => lead.via],
  ];
  showTable(byId("leads"), leadColumns, leads.first);
}

function warnOfGiant() {
  const giant = communities.find((community) => community.rank === 1);
  const keys = giant.keys.slice(0, 5).map((key) => `${keyName(key)} (${format(key.holders)} members)`);
  const share = Math.round((100 * giant.size) / data.figures.customers);
  byId("giant").hidden = false;
  byId("giant").append(
    element("h2", "", `Community ${giant.id} swallows much of the network`),
    `It has ${format(giant.size)} members, ${share}% of all customers. It is held together by ${keys.join(", ") || giant.links}. `,
    "If a key is a placeholder, put it in its link's ignore list or set max_holders. Otherwise try --min-probability or another algorithm.",
  );
}

function matches(community, words) {
  const texts = [
    community.links,
    community.pattern,
    ...community.keys.map(keyName),
    ...community.members.map((member) => member.id),
  ];
  const text = texts.join("\n").toLowerCase();
  return words.every((word) => word === `#${community.id}` || word === String(community.id) || text.includes(word));
}

function listCommunities() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const found = communities.filter((community) => matches(community, words));
  const total = data.figures.communities;
  byId("shown").textContent = [
    words.length > 0 ? `${format(found.length)} match.` : "",
    communities.length < total
      ? `This page has ${format(communities.length)} of the ${format(total)} communities: the largest${hasFlags ? " and the most flagged" : ""}. communities.csv has all.`
      : `All ${format(total)} communities.`,
    hasFlags
      ? "Those whose known cases are least likely by chance come first; a surprise of 3 is one in a thousand."
      : "",
    "The search sees only the members that are shown; kith explain finds anyone.",
  ].join(" ");
  const columns = [
    ["Community", (c) => c.id, "id"],
    ["Size", (c) => c.size],
    ...(hasFlags
      ? [
          ["Flagged", (c) => c.flagged],
          ["Surprise", (c) => c.surprise],
        ]
      : []),
    ...measureColumns,
    ["Edges", (c) => c.edges],
    ["Diameter", (c) => c.diameter],
    ["Centralization", (c) => c.centralization],
    ["Main links", (c) => c.links],
    ["Strongest key", (c) => (c.keys.length > 0 ? keyName(c.keys[0]) : "")],
    ...(communities.some((c) => c.pattern) ? [["Pattern", (c) => c.pattern]] : []),
  ];
  showTable(byId("communities"), columns, found, (line, community) => {
    line.tabIndex = 0;
    line.setAttribute("aria-current", community === opened);
    line.onclick = () => {
      for (const each of byId("communities").querySelectorAll("tr")) each.setAttribute("aria-current", each === line);
      openCommunity(community);
      byId("detail").scrollIntoView({ block: "nearest" });
    };
    line.onkeydown = (event) => event.key === "Enter" && line.click();
  });
}

function openCommunity(community) {
  opened = community;
  byId("detail").hidden = false;
  byId("detail-title").textContent = `Community ${community.id}: ${format(community.size)} members`;
  const some = community.members.length < community.size;
  byId("detail-note").textContent = [
    "Circles are customers and squares are keys.",
    some
      ? `Shown are the ${community.members.length} most central members, and some links among them; members.csv has all.`
      : "",
    community.keys.length < community.key_count
      ? `Shown are the strongest ${community.keys.length} of ${format(community.key_count)} keys.`
      : "",
    community.flagged > 0 ? "Red marks a known case." : "",
    community.exact ? "" : "Betweenness, closeness and diameter are estimated from a sample.",
  ].join(" ");
  const memberColumns = [
    ["Customer", (m) => m.id],
    ...(hasFlags ? [["Flagged", (m) => (m.flagged ? "yes" : "no")]] : []),
    ["Degree", (m) => m.degree],
    ["Weighted", (m) => m.weighted_degree],
    ["Betweenness", (m) => m.betweenness],
    ["Closeness", (m) => m.closeness],
  ];
  showTable(byId("members"), memberColumns, community.members, (line, member) =>
    line.classList.toggle("flagged", member.flagged),
  );
  byId("keys").hidden = community.keys.length === 0;
  showTable(
    byId("keys"),
    [
      ["Key", keyName],
      ["Members", (key) => key.holders],
      ["Probability", (key) => key.probability],
    ],
    community.keys,
  );
  draw(community);
}

function draw({ members, keys, pairs }) {
  const busiest = Math.max(1, ...members.map((member) => member.betweenness));
  const nodes = members.map((member, index) => ({
    id: `m${index}`,
    text: member.id,
    symbolSize: 11 + 12 * Math.sqrt(member.betweenness / busiest),
    itemStyle: { color: member.flagged ? "#b3382c" : COLOURS[0] },
  }));
  const links = [];
  keys.forEach((key, index) => {
    if (key.shown.length === 0) return;
    const color = colourOf(key.link);
    const text = `${keyName(key)} (${format(key.holders)})`;
    nodes.push({
      id: `k${index}`,
      text,
      symbol: "roundRect",
      symbolSize: 10 + 7 * Math.log10(key.holders),
      itemStyle: { color },
    });
    for (const member of key.shown) links.push({ source: `k${index}`, target: `m${member}`, lineStyle: { color } });
  });
  for (let i = 0; i < pairs.length; i += 3) {
    links.push({
      source: `m${pairs[i]}`,
      target: `m${pairs[i + 1]}`,
      lineStyle: { color: colourOf(linkNames[pairs[i + 2]]) },
    });
  }
  // The layout starts from a circle, on which each node gets an arc as wide as its value.
  for (const node of nodes) node.value = 1;
  const text = (item) => item.data.text || "";
  picture = picture || chartIn(byId("picture"));
  picture.setOption(
    {
      animation: false,
      tooltip: { ...TOOLTIP, formatter: text },
      series: [
        {
          type: "graph",
          layout: "force",
          force: {
            initLayout: "circular",
            layoutAnimation: false,
            repulsion: 14000 / (nodes.length + 8),
            edgeLength: 90,
            gravity: 0.22,
          },
          roam: true,
          zoom: Math.min(1, Math.sqrt(22 / nodes.length)), // The force layout does not fit itself to the frame.
          label: { show: true, position: "right", fontSize: 10, color: "#1c2733", formatter: text },
          labelLayout: { hideOverlap: true },
          lineStyle: { width: 1.3, opacity: 0.55 },
          emphasis: { focus: "adjacency" },
          data: nodes,
          links,
        },
      ],
    },
    true,
  );
}

function showAccounts() {
  const links = Object.entries(data.link.links);
  showTable(
    byId("links"),
    [
      ["Link", ([name]) => name],
      ["Probability", ([, link]) => link.probability],
      ["Rows", ([, link]) => link.rows.rows],
      ["Pairs", ([, link]) => link.keys.pairs],
      ["Largest key", ([, link]) => link.keys.largest[0]?.holders ?? 0],
      ["Discounted", ([, link]) => link.keys.discounted],
      ["Dropped", ([, link]) => link.keys.dropped],
    ],
    links,
  );
  const places = [
    ["customer records", data.link.records],
    ...Object.entries(data.link.tables).map(([name, rows]) => [`table ${name}`, rows]),
    ...links.map(([name, link]) => [`link ${name}`, link.rows]),
    ["known cases", data.link.cases],
    ...data.link.measures.map(({ measure, rows }) => [`measure ${measure.name}`, rows]),
    ...Object.entries(data.link.attributes).map(([name, attribute]) => [`attribute ${name}`, attribute.rows]),
  ];
  const leftOut = places.flatMap(([place, rows]) =>
    Object.entries(rows.left_out).map(([reason, count]) => [place, reason.replaceAll("_", " "), count, rows.rows]),
  );
  showTable(
    byId("left-out"),
    ["Where", "Reason", "Rows", "Of"].map((title, index) => [title, (row) => row[index]]),
    leftOut,
  );
  if (leftOut.length === 0) byId("left-out").replaceChildren("None.");
  if (data.profile.changes) {
    const place = element("div", "");
    byId("changes").hidden = false;
    byId("changes").append(place);
    showTable(
      place,
      [
        ["Change", (row) => row[0]],
        ["Count", (row) => row[1]],
      ],
      Object.entries(data.profile.changes),
    );
  }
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
  const place = element("div", "weights");
  place.style.height = `${50 + 18 * bars.length}px`;
  place.setAttribute("role", "img");
  place.setAttribute("aria-label", bars.map((bar) => `${bar.name} ${bar.value.toFixed(1)}`).join("; "));
  const notes = [
    `${format(match.matched_records)} records are ${format(match.persons)} repeated persons.`,
    `The model was ${match.learnt ? "learnt from these records" : "taken from an earlier run"}.`,
    "Each bit doubles the odds that two records are one person and not strangers.",
    "These are the usual weights: a rare value counts for more, and a common one for less.",
  ];
  const blocking = [
    `${format(match.compared_pairs)} pairs were compared, because they agree in one of these: ${match.blocking.join("; ")}.`,
    match.crowded_blocks > 0 ? `${format(match.crowded_blocks)} crowded blocks were compared in part.` : "",
  ];
  byId("matches").append(
    element(
      "section",
      "",
      element("h2", "", `How records were matched: ${name}`),
      element("p", "note", notes.join(" ")),
      place,
      element("p", "note", blocking.join(" ")),
    ),
  );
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

showHeadline();
if (data.profile.rings) showRings();
if (data.giant) warnOfGiant();
showDistributions([""]);
if (communities.length > 0) openCommunity(communities[0]);
listCommunities();
showAccounts();
Object.entries(data.link.matches).forEach(showMatch);
byId("search").oninput = listCommunities;
