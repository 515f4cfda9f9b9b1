// Draws the report from its data. Every list grows only on request, so the page
// holds about as many elements for 5,000 scenarios as for 500. The user's text
// enters the page only as text nodes and attribute values.

const byId = id => document.getElementById(id);
const { texts, steps, scenarios, mapped, findings, notes } = JSON.parse(byId("data").textContent);
const batch = { features: 8, cells: 120, findings: 25, notes: 20 };
const verbs = {
  delete: "Delete", mend: "Mend", review: "Review", waived: "Waived", keep: "Keep", skipped: "Not compared",
  row: "Review with its outline",
};

// plain drops what a search should not depend on: accents and letter case.
const spelledOut = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ς: "σ", "’": "'" };
const plain = text => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase()
  .replace(/[ßæœøłđðıς’]/g, letter => spelledOut[letter]);

const features = new Map(), byPlace = new Map();
scenarios.forEach((s, i) => {
  Object.assign(s, { name: texts[s.name], file: texts[s.file], notes: [] });
  s.place = `${s.file}:${s.line}`;
  s.words = plain(`${s.name} ${s.place}`);
  byPlace.set(s.place, s);
  if (i >= mapped) return;
  if (!features.has(s.file)) features.set(s.file, { file: s.file, scenarios: [], repeats: new Map() });
  features.get(s.file).scenarios.push(s);
});
for (const n of notes) {
  n.scenario = scenarios[n.scenario];
  n.scenario.notes.push(texts[n.text]);
  if (n.skipped) n.scenario.standing = "skipped";
}
// A scenario's first finding of its own colours it, as it does the totals.
for (const f of findings) {
  f.redundant = scenarios[f.redundant];
  f.rows = (f.rows ?? []).map(i => scenarios[i]);
  for (const pair of f.pairs) pair.other = scenarios[pair.other];
  f.keep = f.pairs[0].other;
  f.own = [f.redundant, ...f.rows];
  f.redundant.standing ??= f.standing;
  if (f.standing === "delete") f.keep.keeps = true;
  const repeats = features.get(f.redundant.file)?.repeats;
  repeats?.set(f.keep.file, (repeats.get(f.keep.file) ?? 0) + 1);
}
for (const f of findings) for (const row of f.rows) row.standing ??= "row";
for (const f of findings) f.keep.standing ??= "keep";

function element(tag, properties, ...children) {
  const e = Object.assign(document.createElement(tag), properties);
  e.append(...children);
  return e;
}

// inBatches draws the first items of a list, and lets a button draw as many again.
function inBatches(items, size, more, draw) {
  let drawn = 0;
  more.onclick = () => {
    items.slice(drawn, drawn += size).forEach(draw);
    size = drawn;
    more.hidden = drawn >= items.length;
    more.textContent = `Show ${Math.min(size, items.length - drawn)} more (${items.length - drawn} left)`;
  };
  more.onclick();
}

// The address holds the view: the filters, the scenario or file that was chosen, and the pair that was opened last.
const fields = ["q", "show", "kind", "order"], filters = [...fields, "scenario", "file"];
let view = {};

function address(of) {
  const query = new URLSearchParams(Object.entries(of).filter(([, value]) => value));
  return `#${query}`.replace(/%2F|%3A/g, decodeURIComponent);
}

const link = (to, properties, ...children) => element("a", { href: address(to), ...properties }, ...children);
const badge = text => [" ", element("span", { className: "badge" }, text)];
const title = s => [element("span", { className: "title" }, s.name), " ", element("small", {}, s.place)];
const score = pair => pair.score ? [" ", element("span", { className: "badge score" }, pair.score.toFixed(2))] : [];

function cell(s) {
  const label = `${s.name} (line ${s.line})`;
  if (!s.standing) return element("i", { className: "cell", title: label });
  return link({ scenario: s.place }, { className: `cell ${s.standing}`, title: `${verbs[s.standing]}: ${label}` });
}

const counted = [...document.querySelectorAll("#map [data-standing]")].map(th => th.dataset.standing);
const count = (some, standing) => some.filter(s => s.standing === standing).length;
const countCells = some => counted.map(standing =>
  element("td", { className: "number", title: verbs[standing].toLowerCase() }, `${count(some, standing) || ""}`));

function drawFeature(feature) {
  const cells = element("span", {}), more = element("button", { className: "link" });
  inBatches(feature.scenarios, batch.cells, more, s => cells.append(cell(s)));
  const [most] = [...feature.repeats].sort((a, b) => b[1] - a[1])[0] ?? [""];
  const others = feature.repeats.size > 1 ? ` and ${feature.repeats.size - 1} more` : "";
  byId("features").append(element("tr", {},
    element("td", {}, link({ file: feature.file }, {}, feature.file)), element("td", {}, cells, more),
    ...countCells(feature.scenarios),
    element("td", { className: "faint repeats" }, most === feature.file ? "this same file" : most, others)));
}

function drawMap() {
  const all = [...features.values()];
  for (const feature of all) feature.counts = counted.map(standing => count(feature.scenarios, standing));
  all.sort((a, b) => b.counts.map((n, i) => n - a.counts[i]).find(Boolean) ?? 0);
  inBatches(all, batch.features, byId("more-features"), drawFeature);
  if (all.length < 2 || !counted.length) return;
  byId("totals").append(element("tr", {},
    element("td", {}, `All ${all.length} files`), element("td", {}), ...countCells(scenarios), element("td", {})));
}

function summary(f) {
  const verb = element("span", { className: `verb ${f.standing}` }, verbs[f.standing]);
  const own = element("span", { className: "own" }, verb, " ", ...title(f.redundant), ...badge(f.kind));
  own.append(...score(f.pairs[0]));
  if (f.new) own.append(...badge("new"));
  if (f.time) own.append(" ", element("small", { className: "time" }, texts[f.time]));
  const other = element("span", { className: "verb keep" }, f.standing === "delete" ? "Keep" : "Like");
  return element("summary", {}, own,
    element("span", { className: "other" }, other, " ", f.keep.name, " ", element("small", {}, f.keep.place)));
}

function about(f) {
  const list = element("dl", { className: "about" });
  const add = (label, className, ...content) => {
    if (content.some(Boolean)) list.append(element("dt", {}, label), element("dd", { className }, ...content));
  };
  add("Why", "why", [texts[f.why], texts[f.suspect ?? 0]].join(" ").trim());
  add("Differs", "differences", texts[f.differences ?? 0]);
  add("Mutants", "mutants", texts[f.mutants ?? 0]);
  add("To do", "action", texts[f.action ?? 0]);
  add("Mind", "caution", f.redundant.keeps && "A scenario that can be deleted counts on this one to stay.");
  add("Also", "alike", ...f.pairs.slice(1).map(pair =>
    link(withPair(f, pair), {}, pair.other.name, " ", element("small", {}, pair.other.place), ...score(pair))));
  return list;
}

const withPair = (f, pair) => ({ ...view, pair: f.redundant.place, with: pair.other.place });

// cards has the findings that are drawn.
const cards = new Map();

function card(f) {
  const details = element("details", {}, summary(f));
  details.firstChild.addEventListener("click", event => {
    event.preventDefault();
    if (!details.open) return go(withPair(f, f.pairs[0]), { stay: true });
    details.open = false;
    if (viewedPair()?.f === f) go({ ...view, pair: "", with: "" }, { stay: true, replace: true });
  });
  cards.set(f, details);
  return element("article", { className: "card finding" }, details, about(f));
}

function unfold(f, pair) {
  const details = cards.get(f);
  details.replaceChildren(details.firstChild, ...sideBySide(f, pair));
  details.open = true;
}

function viewedPair() {
  for (const f of view.pair ? findings : []) {
    const pair = f.redundant.place === view.pair && f.pairs.find(p => !view.with || p.other.place === view.with);
    if (pair) return { f, pair };
  }
}

// matcher gives a test of whether the search and what was chosen on the map fit some scenarios, taken together.
function matcher() {
  const words = plain(view.q ?? "").split(/\s+/);
  return some => words.every(word => some.some(s => s.words.includes(word))) &&
    (!view.scenario || some.some(s => s.place === view.scenario)) &&
    (!view.file || some.some(s => s.file === view.file));
}

function heading(f) {
  if (view.order === "time" && f.time) return "Can be deleted, the slowest first";
  if (f.gates) return view.order === "time" ? "Others that fail the check" : "These fail the check";
  return f.standing === "waived" ? "Waived" : "Advice, from the best";
}

function drawList() {
  const matches = matcher(), chosen = byPlace.get(view.scenario);
  const matching = findings.filter(f => matches([...f.own, f.keep]));
  const shown = matching.filter(f => (view.show ?? f.standing) === f.standing && (view.kind ?? f.kind) === f.kind);
  if (view.order === "time") shown.sort((a, b) => !a.time - !b.time || (b.micros ?? 0) - (a.micros ?? 0));
  shown.sort((a, b) => b.own.includes(chosen) - a.own.includes(chosen));
  const list = byId("findings");
  list.replaceChildren();
  cards.clear();
  let last = "";
  inBatches(shown, batch.findings, byId("more-findings"), f => {
    if (cards.has(f)) return;
    if (heading(f) !== last) list.append(element("h3", {}, last = heading(f)));
    list.append(card(f));
  });
  if (shown.length && !view.pair) unfold(shown[0], shown[0].pairs[0]);

  const named = new Set(matching.flatMap(f => [...f.own, f.keep]));
  const rest = view.q?.trim() || view.scenario ? scenarios.filter(s => !named.has(s) && matches([s])) : [];
  byId("matches-part").hidden = !rest.length;
  byId("matches").replaceChildren();
  inBatches(rest, batch.notes, byId("more-matches"), s => byId("matches").append(
    element("li", { tabIndex: -1 }, ...title(s), " ", s.notes.join(". ") || "No duplicate was found.")));

  if (!shown.length && !rest.length) {
    const none = !findings.length && !view.q ? "No duplicate was found." :
      view.q && !matching.length ? "No scenario matches." : "No finding matches.";
    list.append(element("p", { className: "faint" }, none));
  }
  byId("others").hidden = shown.length > 0 || !matching.length;
  byId("others").textContent = `Look among all findings (${matching.length})`;
  byId("count").textContent = `${shown.length} of ${findings.length} finding${findings.length === 1 ? "" : "s"}`;
  byId("chosen").hidden = !view.scenario && !view.file;
  byId("chosen").textContent = `Only ${view.scenario ?? view.file} ✕`;
}

function moveTo(target) {
  target.focus({ preventScroll: true });
  (target.closest(".finding") ?? target).scrollIntoView();
}

// draw shows a view. Unless stay is set, it moves the focus to what the view is about.
function draw(next, { stay, first } = {}) {
  const before = view, left = viewedPair();
  view = Object.fromEntries(Object.entries(next).filter(([, value]) => value));
  const filtered = first || filters.some(name => view[name] !== before[name]), opened = viewedPair();
  for (const id of fields) if (byId(id).value !== (view[id] ?? "")) byId(id).value = view[id] ?? "";
  if (filtered) drawList();
  else if (left && !stay) cards.get(left.f).open = false;
  if (opened) {
    if (!cards.has(opened.f)) byId("findings").prepend(card(opened.f));
    unfold(opened.f, opened.pair);
  } else if (view.pair) {
    byId("count").textContent = `This report has no finding for ${view.pair}.`;
  }
  if (stay) return;
  if (opened) moveTo(cards.get(opened.f).firstChild);
  else if (view.scenario) moveTo(document.querySelector("#findings summary, #matches li") ?? byId("list"));
  else if (Object.keys(view).length) moveTo(byId("list"));
  else if (left && !filtered) cards.get(left.f).firstChild.focus();
}

function go(next, { stay, replace } = {}) {
  draw(next, { stay });
  const same = address(view) === (location.hash || "#");
  history[replace || same ? "replaceState" : "pushState"](null, "", address(view));
}

function viewAt(hash) {
  const query = new URLSearchParams(hash.slice(1));
  return Object.fromEntries([...filters, "pair", "with"].map(name => [name, query.get(name)]));
}

addEventListener("popstate", () => draw(viewAt(location.hash)));
addEventListener("click", event => {
  const clicked = event.target.closest("a[href^='#']");
  if (!clicked || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (clicked.id === "to-warnings") moveTo(byId("warnings"));
  else go(viewAt(clicked.hash));
});
byId("filters").addEventListener("submit", event => event.preventDefault());
byId("filters").addEventListener("input", ({ target: { id, value } }) => {
  // A search is among all scenarios, so it clears the filters that could hide its match.
  if (id === "q") go({ q: value, order: view.order }, { stay: true, replace: Boolean(view.q) });
  else if (id === "calls") showCalls();
  else go({ ...view, [id]: value, pair: "", with: "" }, { stay: true });
});
byId("others").onclick = () => go({ ...view, show: "", kind: "" });
byId("chosen").onclick = () => {
  go({ ...view, scenario: "", file: "", pair: "", with: "" }, { stay: true });
  byId("q").focus();
};

const showCalls = () => byId("findings").classList.toggle("no-calls", !byId("calls").checked);
showCalls();
drawMap();
inBatches(notes, batch.notes, byId("more-notes"), n =>
  byId("notes").append(element("li", {}, ...title(n.scenario), " ", texts[n.text])));
draw(viewAt(location.hash), { first: true });
