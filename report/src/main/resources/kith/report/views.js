// The columns and panels that the report, the explorer and a case file have in common.
// biome-ignore-all lint/correctness/noUnusedVariables: each page's own script uses these.
"use strict";

const keyName = (key) => `${key.link} ${key.label}`;
const measureName = (name) => name.replaceAll("_", " ");
// An undefined measure sorts below every other.
const amountOf = (row, index) => (row.totals[index] === "" ? -Infinity : Number(row.totals[index]));
const measureColumns = (run) =>
  run.measures.map((name, i) => [capitalised(measureName(name)), (row) => amountOf(row, i)]);
const measureFigures = (run, row) => run.measures.map((name, i) => [measureName(name), format(amountOf(row, i))]);
const timeOf = (instant) => `${instant.slice(0, 16).replace("T", " ")} UTC`;

function score(value) {
  const bar = element("span", "");
  bar.style.setProperty("--share", `${100 * value}%`);
  return element("span", "score", bar, value >= 0.995 ? "1.00" : value.toFixed(2));
}

/** A customer's name, which is a link on a page that has a view of them. */
const nameOf = (customer) =>
  customer.ref ? anchor(address("customer", { id: customer.ref }), customer.id) : customer.id;
const idLink = (view, id) => id > 0 && anchor(address(view, { id }), String(id));

/** `lead` is a rank in a picture, and a whole row elsewhere. */
function statusOf({ flagged, lead }) {
  const rank = lead?.rank ?? lead;
  return [
    flagged && badge("case", "known case"),
    rank > 0 && (lead.score < 0.5 ? badge("", "weak lead") : badge("lead", `lead ${format(rank)}`)),
  ];
}

const statusColumn = (more = () => null) => [
  "Status",
  (member) => (member.flagged ? "a" : member.lead ? "b" : "c"),
  (member) => [statusOf(member), more(member)],
];

function ringNews({ previous_size: before, size }) {
  if (before === null) return "";
  if (before === 0) return "new";
  return before === size ? "same size" : `${before < size ? "grew" : "shrank"} from ${before}`;
}

function ringColumns(run, rings, name) {
  return [
    ["Ring", (ring) => ring.id, name],
    ["Score", (ring) => ring.score, (ring) => score(ring.score)],
    ["Size", (ring) => ring.size],
    run.has_flags && ["Known cases", (ring) => ring.flagged],
    ...measureColumns(run),
    rings.some(ringNews) && [
      "Change",
      ringNews,
      (ring) => badge(ring.previous_size === ring.size ? "" : "new", ringNews(ring)),
    ],
    ["Reasons", (ring) => ring.reasons, (ring) => [ring.reasons, ring.members && note(ring.members.join(", "))]],
  ];
}

function ringsNote({ rings, strong }) {
  if (rings === 0) return "No ring was found.";
  return `${format(strong)} strong, and ${format(rings - strong)} weak, which innocent sharing could give too. The strong come first.`;
}

function ringFigures(run, ring) {
  return figures([
    ["score", ring.score.toFixed(2)],
    ["members", ring.size],
    run.has_flags && ["known cases", ring.flagged],
    ...measureFigures(run, ring),
  ]);
}

function communityColumns(run, communities, newsOf) {
  return [
    ["Community", (c) => c.id, (c) => idLink("community", c.id)],
    ["Size", (c) => c.size],
    run.has_flags && ["Known cases", (c) => c.flagged],
    run.has_flags && ["Surprise", (c) => c.surprise],
    ...measureColumns(run),
    run.profile.changes && ["Change", newsOf],
    ["Edges", (c) => c.edges],
    ["Diameter", (c) => c.diameter],
    ["Centralization", (c) => c.centralization],
    ["Main links", (c) => c.links],
    communities.some((c) => c.pattern) && ["Pattern", (c) => c.pattern],
  ];
}

const SURPRISE_NOTE =
  "Those whose known cases are least likely by chance come first; a surprise of 3 is one in a thousand.";

/** Says who of a community is in its picture. */
function shownNote(community, { members }) {
  const cases = members.filter((member) => member.flagged).length;
  const kinds = [
    cases > 0 &&
      (cases < community.flagged ? `${cases} of its ${format(community.flagged)} known cases` : "every known case"),
    members.some((member) => member.lead) && "its best leads",
    "the most central",
  ];
  return [
    members.length < community.size &&
      `Shown are ${members.length} of the ${format(community.size)} members: ${new Intl.ListFormat("en").format(kinds.filter(Boolean))}.`,
    !community.exact && "Betweenness, closeness and diameter are estimated from a sample.",
  ];
}

function centralityTable({ members }, marked = []) {
  const measure = (title, name) => [title, (member) => member.centrality[name]];
  return table(
    [
      ["Customer", (member) => member.id, nameOf],
      members.some((member) => member.flagged || member.lead) && statusColumn(),
      measure("Degree", "degree"),
      measure("Weighted", "weighted_degree"),
      measure("Betweenness", "betweenness"),
      measure("Closeness", "closeness"),
    ],
    members,
    "scroll members",
    (line, member) => line.setAttribute("aria-current", marked.includes(member.id)),
  );
}

/** With a picture's `members`, it also says which of them hold each key. */
function keysTable(keys, { holders = "Holders", members, className = "" } = {}) {
  const among = (key) => key.shown.map((index) => members[index].id).join(", ");
  return table(
    [
      ["Key", keyName, (key) => (key.ref ? anchor(address("key", { id: key.ref }), keyName(key)) : keyName(key))],
      [holders, (key) => key.holders],
      ["Probability", (key) => key.probability],
      members && ["Held here by", among],
      keys.some((key) => key.dropped) && ["Dropped, because", (key) => key.dropped ?? ""],
    ],
    keys,
    `keys ${className}`,
  );
}

const verdictOn = (verdicts, customer) =>
  verdicts.find(
    (verdict) => !verdict.other && verdict.customer.id === customer.id && verdict.customer.ref === customer.ref,
  );

function verdictsTable(verdicts) {
  return table(
    [
      ["When", (verdict) => timeOf(verdict.time)],
      [
        "On",
        (verdict) => verdict.customer.id,
        ({ customer, other }) => [nameOf(customer), other && [" and ", nameOf(other)]],
      ],
      ["Verdict", ({ verdict }) => verdict, ({ verdict }) => badge(verdict, verdict)],
      ["Note", (verdict) => verdict.note],
      ["By", (verdict) => verdict.by],
    ],
    verdicts,
    "verdicts stack",
  );
}

function previousNote({ settings }) {
  return (
    settings.previous &&
    `Changes are against the run in ${settings.previous}${settings.previous_time ? `, of ${timeOf(settings.previous_time)}` : ""}.`
  );
}

function changesTable(changes) {
  const words = {
    birth: "New communities",
    death: "Communities that are gone",
    merge: "Communities that merged into another",
    split: "Communities that split off",
    growth: "Communities that grew",
    shrinkage: "Communities that shrank",
    move: "Customers who moved",
    join: "Customers who joined from none",
    leave: "Customers who are now in none",
    case: "New known cases",
  };
  return plainTable(
    ["Change", "Count"],
    Object.entries(changes).map(([kind, count]) => [words[kind], count]),
  );
}
