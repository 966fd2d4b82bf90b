// The explorer's frame: it asks the server, follows the address, and runs the search.
"use strict";

const token = new URLSearchParams(location.search).get("token");
let latest = 0;
let shownPlace = "";

const urlOf = (path, parameters) =>
  `${path}?${new URLSearchParams([...new URLSearchParams(parameters), ["token", token]])}`;

async function ask(name, parameters = {}, form = undefined) {
  const request = form && { method: "POST", body: new URLSearchParams(form) };
  const reply = await fetch(urlOf(`/api/${name}`, parameters), request).catch(() => {
    throw new Error("The explorer does not answer. Start `kith serve` again, and open the address that it prints.");
  });
  const answer = await reply.json();
  if (answer.error) throw new Error(`${capitalised(answer.error)}.`);
  return answer;
}

async function panelsOf(view, parameters) {
  if (!Object.hasOwn(VIEWS, view)) throw new Error("There is no such view.");
  // Asked each time, since a new run may have replaced the one that was open.
  const { run, verdict_folder: verdictFolder } = await ask("run");
  const [title, ...panels] = await VIEWS[view]({ ...run, verdictFolder }, parameters);
  return [`${title} \u00b7 Kith`, panels];
}

const failure = (error) => ["Kith", element("section", "warning", error.message)];

function show([title, panels]) {
  document.title = title;
  byId("view").replaceChildren(...element("div", "", panels).childNodes);
  redrawPictures();
  byId("view").setAttribute("aria-busy", false);
}

async function render() {
  const turn = ++latest;
  const { view, parameters } = currentAddress();
  byId("view").setAttribute("aria-busy", true);
  const page = await panelsOf(view, parameters).catch(failure);
  if (turn !== latest) return;
  for (const tab of document.querySelectorAll("nav a")) tab.setAttribute("aria-current", tab.hash === address(view));
  // An expansion, or a verdict, leaves the page where it was.
  const place = [view, parameters.get("id"), parameters.get("to"), view === "leads" && parameters.get("from")].join();
  const top = place === shownPlace ? window.scrollY : 0;
  shownPlace = place;
  show(page);
  window.scrollTo(0, top);
}

byId("search-form").onsubmit = async (event) => {
  event.preventDefault();
  const text = byId("search").value.trim();
  if (!text) return;
  byId("view").setAttribute("aria-busy", true);
  try {
    const { hits, notes } = await ask("search", {}, { text });
    // A hit that needs a word of explanation is listed, even if it is the only one.
    const isPlain = hits.length === 1 && (hits[0].view !== "customer" || !hits[0].detail);
    byId("search").value = hits.length > 0 ? "" : text;
    history.pushState(
      null,
      "",
      isPlain
        ? address(hits[0].view, { id: hits[0].ref })
        : address("found", [...hits.flatMap(Object.entries), ...notes.map((each) => ["note", each])]),
    );
    await render();
  } catch (error) {
    show(failure(error));
  }
};
window.addEventListener("hashchange", render);
render();
