// Draws customers and their keys as SVG. A picture grows downwards until every label has room, so it needs no zoom.
// biome-ignore-all lint/correctness/noUnusedVariables: each page's own script uses these.
"use strict";

// Red, amber and green are kept for cases, leads and the cleared.
const LINK_COLOURS = [
  "#2b6cb8",
  "#8b5bb5",
  "#129aa6",
  "#c75d9b",
  "#7a8a2b",
  "#8a6240",
  "#5fb0e5",
  "#3d3f94",
  "#e07b53",
  "#5c6b7a",
  "#b79ad8",
  "#1d5f5b",
];
const ROLES = {
  case: ["#c0362c", "known case"],
  lead: ["#e39b17", "lead"],
  cleared: ["#23835b", "cleared"],
  plain: ["#7d8fa3", "customer"],
};
const LABEL_LENGTH = 22;
const BOX_HEIGHT = 42;
const PRINT_WIDTH = 860;
// A key of a lower probability gets faint lines.
const WEAK = 0.1;
// A picture of more nodes than this is crowded.
const ROOMY = 36;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter(Boolean));
  return made;
}

/** A long name keeps the part in which it differs from the others. */
function shortName(name, others) {
  const letters = [...name];
  if (letters.length <= LABEL_LENGTH) return name;
  const differsAt = (other) => {
    const theirs = [...other];
    const place = letters.findIndex((letter, i) => letter !== theirs[i]);
    return place < 0 ? letters.length : place;
  };
  const at = Math.max(0, ...others.filter((other) => other !== name).map(differsAt));
  const part = (from, to) => letters.slice(from, to).join("") + (to < letters.length ? "\u2026" : "");
  return at < LABEL_LENGTH - 4 ? part(0, LABEL_LENGTH - 1) : part(0, 5) + part(at - 6, at + 9);
}

/** The steps between all pairs of nodes. Those that nothing connects are a little further than any others. */
function distancesBetween(count, edges) {
  const near = Array.from({ length: count }, () => []);
  for (const { from, to } of edges) {
    near[from].push(to);
    near[to].push(from);
  }
  const all = near.map((_, source) => {
    const steps = Array(count).fill(-1);
    steps[source] = 0;
    const queue = [source];
    for (const node of queue) {
      for (const next of near[node]) {
        if (steps[next] < 0) {
          steps[next] = steps[node] + 1;
          queue.push(next);
        }
      }
    }
    return steps;
  });
  const apart = 1 + all.reduce((most, steps) => Math.max(most, ...steps), 0);
  return all.map((steps) => steps.map((step) => (step < 0 ? apart : step)));
}

/** Stress layout by stochastic gradient descent (Zheng, Pawar and Goodman, 2018). The same graph gets the same picture. */
function stressLayout(count, edges) {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const distances = distancesBetween(count, edges);
  const points = distances.map(() => ({ x: random(), y: random() }));
  const pairs = distances.flatMap((steps, a) =>
    steps.slice(0, a).map((step, b) => [random(), points[a], points[b], step]),
  );
  pairs.sort((a, b) => a[0] - b[0]);
  const longest = pairs.reduce((most, pair) => Math.max(most, pair[3]), 1);
  for (let rate = longest ** 2; rate > 0.02; rate *= 0.8) {
    for (const [, a, b, step] of pairs.reverse()) {
      const [dx, dy] = [a.x - b.x, a.y - b.y];
      const length = Math.hypot(dx, dy) || 1e-6;
      const pull = (Math.min(1, rate / step ** 2) * (length - step)) / (2 * length);
      a.x -= pull * dx;
      a.y -= pull * dy;
      b.x += pull * dx;
      b.y += pull * dy;
    }
  }
  return points;
}

/** Turns the layout's long side along the frame's, stretches it, and moves each node to the nearest free spot. */
function fitInto(width, nodes, points) {
  const area = nodes.reduce((sum, node) => sum + node.width * BOX_HEIGHT, 0);
  const height = Math.max(Math.min(420, 38 * nodes.length), (3 * area) / width);
  const mean = (value) => points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const [x0, y0] = [mean(({ x }) => x), mean(({ y }) => y)];
  const angle =
    Math.atan2(
      2 * mean(({ x, y }) => (x - x0) * (y - y0)),
      mean(({ x, y }) => (x - x0) ** 2 - (y - y0) ** 2),
    ) /
      2 +
    (height > width ? Math.PI / 2 : 0);
  const xs = points.map(({ x, y }) => x * Math.cos(angle) + y * Math.sin(angle));
  const ys = points.map(({ x, y }) => y * Math.cos(angle) - x * Math.sin(angle));
  const span = (values) => Math.max(...values) - Math.min(...values) || 1;
  // A step is never longer than the eye can follow, and a line is not stretched into a zigzag.
  const scaleX = Math.min(210, (width - Math.max(...nodes.map((node) => node.width))) / span(xs));
  const scaleY = Math.min(Math.max(2 * scaleX, 130), height / span(ys));
  const middle = Math.min(...xs) + span(xs) / 2;
  const placed = [];
  const isFree = (node) =>
    placed.every(
      (other) => 2 * Math.abs(node.x - other.x) >= node.width + other.width || Math.abs(node.y - other.y) >= BOX_HEIGHT,
    );
  for (const [index, node] of [...nodes.entries()].sort((a, b) => b[1].degree - a[1].degree)) {
    for (let turn = 0; turn === 0 || !isFree(node); turn++) {
      const x = width / 2 + (xs[index] - middle) * scaleX + 7 * Math.sqrt(turn) * Math.cos(2.4 * turn);
      node.x = Math.max(node.width / 2, Math.min(width - node.width / 2, x));
      node.y = ys[index] * scaleY + 7 * Math.sqrt(turn) * Math.sin(2.4 * turn);
    }
    placed.push(node);
  }
}

function graphOf({ members, keys, pairs }, links, { marked = [], verdictOn = () => "", hrefOf = () => null }) {
  const colourOf = (link) => LINK_COLOURS[links.indexOf(link) % LINK_COLOURS.length];
  const names = members.map((member) => member.id);
  const nodes = members.map((member) => {
    const verdict = verdictOn(member);
    const role = verdict === "cleared" ? verdict : member.flagged || verdict ? "case" : member.lead ? "lead" : "plain";
    return {
      role,
      label: shortName(member.id, names),
      title: member.id,
      href: hrefOf(member, "c"),
      marked: marked.includes(member.id),
    };
  });
  const edges = [];
  for (const key of keys.filter((each) => each.shown.length > 0)) {
    const more = key.holders - key.shown.length;
    const look = {
      link: key.link,
      colour: colourOf(key.link),
      dashed: Boolean(key.dropped),
      weak: key.probability > 0 && key.probability < WEAK,
    };
    edges.push(...key.shown.map((member) => ({ ...look, from: nodes.length, to: member })));
    nodes.push({
      ...look,
      size: Math.min(22, 9 + 4 * Math.log10(key.holders)),
      label: `${shortName(key.link, [])} ${shortName(key.label, [])}${more > 0 ? ` +${format(more)}` : ""}`,
      title: `${key.link} ${key.label}: ${counted(key.holders, "holder")}`,
      href: hrefOf(key, "k"),
    });
  }
  const parallel = new Map();
  for (let i = 0; i < pairs.length; i += 3) {
    const [from, to] = [Math.min(pairs[i], pairs[i + 1]), Math.max(pairs[i], pairs[i + 1])];
    const lane = parallel.get(`${from} ${to}`) ?? 0;
    parallel.set(`${from} ${to}`, lane + 1);
    edges.push({ from, to, lane, link: links[pairs[i + 2]], colour: colourOf(links[pairs[i + 2]]) });
  }
  const ruler = document.createElement("canvas").getContext("2d");
  ruler.font = "bold 11px system-ui, sans-serif";
  for (const [index, node] of nodes.entries()) {
    node.width = Math.max(36, ruler.measureText(node.label).width + 8);
    node.degree = edges.filter(({ from, to }) => from === index || to === index).length;
  }
  return { nodes, edges };
}

function drawNode(node) {
  const half = node.size / 2;
  const symbol = node.role
    ? shape("circle", { r: 8, fill: ROLES[node.role][0], stroke: "#fff", "stroke-width": 1.5 })
    : shape("rect", {
        x: -half,
        y: -half,
        width: node.size,
        height: node.size,
        rx: 3,
        fill: node.dashed ? "#fff" : node.colour,
        stroke: node.colour,
        "stroke-width": 1.5,
      });
  const group = shape(
    "g",
    { class: `${node.role ?? "key"}${node.marked ? " marked" : ""}`, transform: `translate(${node.x} ${node.y})` },
    shape("title", {}, node.title),
    shape("rect", { x: -node.width / 2, y: -12, width: node.width, height: BOX_HEIGHT - 4, fill: "transparent" }),
    node.marked && shape("circle", { r: 12, fill: "#fff", stroke: "#142c47", "stroke-width": 2 }),
    symbol,
    shape("text", { y: 24 }, node.label),
  );
  return node.href ? shape("a", { href: node.href }, group) : group;
}

/** Several links between one pair bend apart. */
function drawEdge({ from, to, lane = 0, colour, dashed, weak }, nodes) {
  const [a, b] = [nodes[from], nodes[to]];
  const bend = (12 * Math.ceil(lane / 2) * (-1) ** lane) / Math.hypot(a.x - b.x, a.y - b.y);
  const [x, y] = [(a.x + b.x) / 2 + bend * (b.y - a.y), (a.y + b.y) / 2 - bend * (b.x - a.x)];
  return shape("path", {
    d: `M${a.x} ${a.y}Q${x} ${y} ${b.x} ${b.y}`,
    fill: "none",
    stroke: colour,
    "stroke-width": weak ? 1 : 1.6,
    "stroke-opacity": weak ? 0.3 : 0.65,
    "stroke-dasharray": dashed ? "4 3" : "none",
  });
}

function legendOf(nodes, edges) {
  const entry = (className, colour, text) => {
    const swatch = element("i", className);
    swatch.style.background = colour;
    return element("span", "", swatch, text);
  };
  const roles = Object.entries(ROLES).filter(([role]) => nodes.some((node) => node.role === role));
  const links = new Map(edges.map((edge) => [edge.link, edge.colour]));
  return element(
    "div",
    "legend",
    roles.map(([, role]) => entry("", ...role)),
    [...links].map(([link, colour]) => entry("line", colour, link)),
  );
}

/** In a crowded picture, the weak keys that few of its customers hold, and that none of them needs to be joined by. */
function incidentalKeys({ members, keys, pairs }, marked) {
  const drawn = keys.filter((key) => key.shown.length > 0);
  const isIncidental = ({ probability, shown }) =>
    probability > 0 &&
    probability < WEAK &&
    3 * shown.length < members.length &&
    !shown.some((index) => marked.includes(members[index].id));
  const joined = new Set([
    ...drawn.filter((key) => !isIncidental(key)).flatMap((key) => key.shown),
    ...pairs.filter((_, i) => i % 3 < 2),
  ]);
  return members.length + drawn.length > ROOMY
    ? drawn.filter((key) => isIncidental(key) && key.shown.every((index) => joined.has(index)))
    : [];
}

/**
 * A picture with its legend, and a note of all that it leaves out.
 * @param {string[]} links the run's, which decide the colours
 * @param {{marked?: string[], withWeak?: boolean, verdictOn?: function(*): string, hrefOf?: function(*, string): ?string}} options
 */
function drawPicture(whole, links, options = {}) {
  const incidental = options.withWeak ? [] : incidentalKeys(whole, options.marked ?? []);
  const picture = { ...whole, keys: whole.keys.filter((key) => !incidental.includes(key)) };
  const { nodes, edges } = graphOf(picture, links, options);
  const points = stressLayout(nodes.length, edges);
  const frame = element("div", "frame");
  let drawnAt = 0;
  const draw = (room = frame.clientWidth) => {
    const width = Math.max(room, ...nodes.map((node) => node.width));
    if (frame.clientWidth === 0 || width === drawnAt) return;
    drawnAt = width;
    fitInto(width, nodes, points);
    const ys = nodes.map((node) => node.y);
    const viewBox = `0 ${Math.min(...ys) - 18} ${width} ${Math.max(...ys) - Math.min(...ys) + 50}`;
    frame.replaceChildren(
      shape(
        "svg",
        { viewBox, role: "group", "aria-label": "Customers and their keys" },
        ...edges.map((edge) => drawEdge(edge, nodes)),
        ...nodes.map(drawNode),
      ),
    );
  };
  // It is drawn once it is in the page, where it has a width.
  new ResizeObserver(() => requestAnimationFrame(() => draw())).observe(frame);
  frame.redraw = draw;
  const drawnKeys = picture.keys.filter((key) => key.shown.length > 0);
  const missing = [
    incidental.length > 0 && `${counted(incidental.length, "weak key")} that few of them hold`,
    picture.keys_left_out > 0 && counted(picture.keys_left_out, "more key"),
    picture.pairs_left_out > 0 && counted(picture.pairs_left_out, "more direct link"),
  ].filter(Boolean);
  const words = note(
    drawnKeys.length > 0 && "A square is a key.",
    edges.some((edge) => edge.weak) && `Faint lines have a probability below ${WEAK}.`,
    drawnKeys.some((key) => key.holders > key.shown.length) &&
      "The number after a + counts its holders who are not drawn.",
    drawnKeys.some((key) => key.dropped) &&
      "A hollow one with dashed lines was dropped, and counts for nothing in the communities.",
    missing.length > 0 && `Not drawn among these customers: ${missing.join(" and ")}.`,
  );
  const more = incidental.length > 0 && element("button", "small", "Draw the weak keys too");
  const drawn = element(
    "div",
    `picture ${nodes.length > ROOMY ? "crowded" : ""}`,
    frame,
    legendOf(nodes, edges),
    words,
    more,
  );
  if (more) more.onclick = () => drawn.replaceWith(drawPicture(whole, links, { ...options, withWeak: true }));
  return drawn;
}

function redrawPictures(room = undefined) {
  for (const frame of document.querySelectorAll(".frame")) frame.redraw(room);
}

window.addEventListener("beforeprint", () => redrawPictures(PRINT_WIDTH));
window.addEventListener("afterprint", () => redrawPictures());
