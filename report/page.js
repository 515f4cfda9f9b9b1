"use strict";
// Draws the report from its data. Every list grows only on request, so the page
// holds about as many elements for 5,000 scenarios as for 500. The user's text
// enters the page only as text nodes and attribute values.

const byId = id => document.getElementById(id);
const { texts, scenarios, findings, notes, timed } = JSON.parse(byId("data").textContent);
const batch = { features: 15, cells: 120, findings: 50, notes: 20 };
const verbs = { delete: "Delete", waived: "Waived", review: "Review", keep: "Keep", skipped: "Not compared" };

const features = new Map();
for (const s of scenarios) {
  s.name = texts[s.name];
  s.file = texts[s.file];
  s.place = `${s.file}:${s.line}`;
  s.words = `${s.name} ${s.place}`.toLowerCase();
  if (!features.has(s.file)) features.set(s.file, { file: s.file, scenarios: [], deletable: 0, findings: 0, repeats: new Map() });
  s.feature = features.get(s.file);
  s.feature.scenarios.push(s);
}
for (const n of notes) {
  n.scenario = scenarios[n.scenario];
  if (n.skipped) n.scenario.standing = "skipped";
}
// Findings come strongest first, and the first that names a scenario colours it.
for (const f of findings) {
  f.keep = scenarios[f.keep];
  f.redundant = scenarios[f.redundant];
  const { feature } = f.redundant;
  f.redundant.standing ??= f.standing;
  if (f.standing !== "review") {
    f.keep.standing ??= "keep";
    feature.repeats.set(f.keep.feature, (feature.repeats.get(f.keep.feature) ?? 0) + 1);
  }
  feature.findings++;
  if (f.standing === "delete") feature.deletable++;
}
for (const f of findings) f.keep.standing ??= "keep";

// chosen is the scenario or feature that was clicked on the map, if any.
let chosen = null;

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

const verb = standing => element("span", { className: `verb ${standing}` }, verbs[standing]);
const title = s => [" ", element("span", { className: "title" }, s.name), " ", element("small", {}, s.place), " "];
const featureLink = feature => element("button", { className: "link", onclick: () => choose(feature) }, feature.file);

function cell(s) {
  const label = `${s.name} (line ${s.line})`;
  if (!s.standing) return element("i", { className: "cell", title: label });
  return element("button", { className: `cell ${s.standing}`, title: `${verbs[s.standing]}: ${label}`, onclick: () => choose(s) });
}

function drawFeature(feature) {
  const cells = element("span", {}), more = element("button", { className: "link" });
  inBatches(feature.scenarios, batch.cells, more, s => cells.append(cell(s)));
  const [repeats] = [...feature.repeats].sort((a, b) => b[1] - a[1])[0] ?? [];
  const others = feature.repeats.size > 1 ? ` and ${feature.repeats.size - 1} more` : "";
  byId("features").append(element("tr", {},
    element("td", {}, featureLink(feature)),
    element("td", {}, cells, more),
    element("td", { className: "number" }, ...feature.deletable ? [`${feature.deletable} of ${feature.scenarios.length}`] : []),
    element("td", { className: "faint" }, ...repeats ? [repeats === feature ? "this same file" : repeats.file, others] : [])));
}

function sideBySide(f) {
  const row = (className, tag, ...cells) => element("tr", { className }, ...cells.map(text => element(tag, {}, text)));
  const table = element("table", { className: "pair" }, row("", "th", f.keep.name, "", f.redundant.name));
  for (const [status, mark, leftStep, leftCall, rightStep, rightCall, note] of f.rows.map(r => r.map(i => texts[i]))) {
    const calls = leftCall || rightCall;
    if (leftStep || rightStep) table.append(row(calls ? "step" : `step ${status}`, "td", leftStep, calls ? "" : mark, rightStep));
    if (calls) table.append(row(`call ${status}`, "td", leftCall, mark, note ? `${rightCall} (${note})` : rightCall));
  }
  const parts = [element("p", {}, texts[f.why])];
  if (f.rows.length) parts.push(table);
  if (f.cut) parts.push(element("p", { className: "faint" }, "To see all of this pair: ", element("code", {}, `bddup explain ${f.keep.place} ${f.redundant.place}`)));
  return parts;
}

function finding(f, open) {
  const summary = element("summary", {}, verb(f.standing), ...title(f.redundant), element("span", { className: "badge" }, f.kind), " ");
  if (f.gates && f.standing !== "delete") summary.append(element("span", { className: "badge" }, "fails the check"), " ");
  if (timed) summary.append(element("small", {}, texts[f.time]), " ");
  if (f.tags) summary.append(element("small", { className: "verb review" }, texts[f.tags]));
  const details = element("details", { open }, summary);
  const fill = () => { if (details.childElementCount === 1) details.append(...sideBySide(f)); };
  details.addEventListener("toggle", fill);
  if (open) fill();
  return details;
}

// grouped puts each keeper's findings together, the groups in the order of their first.
function grouped(list, slowestFirst) {
  const byKeeper = new Map();
  for (const f of list) {
    if (!byKeeper.has(f.keep)) byKeeper.set(f.keep, { micros: 0, findings: [] });
    const group = byKeeper.get(f.keep);
    group.micros += f.micros;
    group.findings.push(f);
  }
  const groups = [...byKeeper.values()];
  if (slowestFirst) groups.sort((a, b) => b.micros - a.micros).forEach(g => g.findings.sort((a, b) => b.micros - a.micros));
  return groups.flatMap(g => g.findings);
}

function filter() {
  const words = byId("words").value.toLowerCase().split(/\s+/), standing = byId("standing").value, kind = byId("kind").value;
  const matches = (...some) => (!chosen || some.some(s => s === chosen || s.feature === chosen)) &&
    words.every(word => some.some(s => s.words.includes(word)));
  const matching = findings.filter(f => (!kind || f.kind === kind) && matches(f.keep, f.redundant));
  const shown = matching.filter(f => !standing || f.standing === standing).sort((a, b) => (b.redundant === chosen) - (a.redundant === chosen));
  byId("others").hidden = shown.length > 0 || !matching.length;
  byId("others").textContent = `Look among all findings (${matching.length})`;
  const list = byId("findings");
  list.replaceChildren();
  let keeper = null;
  inBatches(grouped(shown, byId("order").value === "time"), batch.findings, byId("more-findings"), f => {
    const first = keeper === null;
    if (f.keep !== keeper) list.append(element("section", { className: "card" }, element("div", {}, verb("keep"), ...title(f.keep))));
    keeper = f.keep;
    list.lastChild.append(finding(f, first));
  });
  if (!shown.length) list.append(element("p", { className: "faint" }, findings.length ? "No finding matches." : "No duplicate was found."));
  byId("count").textContent = `${shown.length} of ${findings.length} finding${findings.length === 1 ? "" : "s"}`;
  byId("chosen").hidden = !chosen;
  byId("chosen").textContent = chosen ? `Only ${chosen.place ?? chosen.file} ✕` : "";

  const noted = notes.filter(n => matches(n.scenario));
  byId("notes-part").hidden = !noted.length;
  byId("notes").replaceChildren();
  inBatches(noted, batch.notes, byId("more-notes"), n => byId("notes").append(
    element("li", {}, ...title(n.scenario), `${n.skipped ? "was not compared" : "is unstable"}: ${texts[n.reason]}`)));
}

// choose clears the other filters, which could hide what was clicked on.
function choose(what) {
  chosen = what;
  for (const id of ["words", "standing", "kind"]) byId(id).value = "";
  filter();
  byId(what.standing === "skipped" ? "notes-part" : "side-by-side").scrollIntoView();
}

byId("filters").addEventListener("submit", event => event.preventDefault());
byId("filters").addEventListener("input", event => {
  if (event.target.id === "calls") byId("findings").classList.toggle("no-calls", !event.target.checked);
  else filter();
});
byId("others").onclick = () => { byId("standing").value = ""; filter(); };
byId("chosen").onclick = () => { chosen = null; filter(); };

const worstFirst = [...features.values()].sort((a, b) => b.deletable - a.deletable || b.findings - a.findings);
inBatches(worstFirst, batch.features, byId("more-features"), drawFeature);
filter();
