// Draws two scenarios side by side, and marks where their steps differ.

const marks = { same: "=", moved: "↕", differs: "≠", "only-a": "<", "only-b": ">" };
const meanings = {
  same: "the same", moved: "in another order", differs: "different",
  "only-a": "only on the left", "only-b": "only on the right",
};
const maxCells = 250000;

// facing gives, for each item of a list, the index of its equal in a longest common subsequence, or -1.
function facing(these, those) {
  const at = these.map((item, i) => item === those[i] ? i : -1);
  if (these.length * those.length > maxCells) return at;
  const table = Array.from({ length: these.length + 1 }, () => new Uint16Array(those.length + 1));
  for (let i = these.length - 1; i >= 0; i--) {
    for (let j = those.length - 1; j >= 0; j--) {
      table[i][j] = these[i] === those[j] ? table[i + 1][j + 1] + 1 : Math.max(table[i + 1][j], table[i][j + 1]);
    }
  }
  at.fill(-1);
  for (let i = 0, j = 0; i < these.length && j < those.length;) {
    if (these[i] === those[j]) at[i++] = j++;
    else if (table[i + 1][j] >= table[i][j + 1]) i++;
    else j++;
  }
  return at;
}

const tokens = text => text.match(/-?\d+(\.\d+)?\b|[\p{L}\p{M}\d_]+|\s+|[^]/gu) ?? [];

// marked returns a text with a mark around each run of words that the other lacks.
function marked(text, other) {
  if (other === undefined || text === other) return [text];
  const own = tokens(text), at = facing(own, tokens(other)), runs = [];
  own.forEach((token, i) => {
    const joins = !token.trim() && at[i - 1] < 0 && at[i + 1] < 0, differs = at[i] < 0 || joins;
    if (runs.at(-1)?.differs === differs) runs.at(-1).text += token;
    else runs.push({ differs, text: token });
  });
  return runs.map(run => run.differs ? element("mark", {}, run.text) : run.text);
}

// counterparts gives each line the other's equal one, or else the one in its place, or else null.
function counterparts(lines, others) {
  if (!others) return lines;
  const at = facing(lines.map(String), others.map(String)), taken = new Set(at);
  let next = 0;
  return at.map(j => {
    if (j < 0 && (next >= others.length || taken.has(next))) return null;
    next = (j < 0 ? next : j) + 1;
    return others[next - 1];
  });
}

function dataTable(rows, others) {
  const beside = counterparts(rows, others);
  const cell = (text, other) => element("td", {}, text === other ? texts[text] : element("mark", {}, texts[text]));
  return element("table", { className: "argument" },
    ...rows.map((row, i) => element("tr", {}, ...row.map((text, j) => cell(text, beside[i]?.[j])))));
}

function docString(lines, others) {
  const beside = counterparts(lines, others);
  return element("div", { className: "argument" },
    ...lines.flatMap((line, i) => [...i ? ["\n"] : [], ...marked(texts[line], texts[beside[i] ?? 0])]));
}

// stepCell draws a step, and marks how it differs from another if that is given.
function stepCell(step, other) {
  const words = s => s && texts[s.text].slice(texts[s.keyword ?? 0].length);
  const cell = element("td", {}, element("span", { className: "keyword" }, texts[step.keyword ?? 0]),
    ...marked(words(step), words(other)));
  if (step.role === "background") cell.append(element("small", {}, " (Background)"));
  if (step.table) cell.append(dataTable(step.table, other?.table));
  if (step.doc) cell.append(docString(step.doc, other?.doc));
  if (step.unshown) cell.append(element("div", { className: "argument faint" }, texts[step.unshown]));
  return cell;
}

// Steps that do the same in other words are not marked, unless that is what needs mending.
function stepCells(status, left, right, suspect) {
  const compared = status === "differs" || suspect && status === "same";
  const goesOn = status === "same" || status === "differs";
  const cell = (own, other) => own ? stepCell(steps[own], compared && other ? steps[other] : undefined) :
    element("td", { className: "faint" }, goesOn ? "⋮" : "");
  return [cell(left, right), cell(right, left)];
}

function callCells(left, right, note) {
  const cell = (own, other) => element("td", {}, ...marked(texts[own], note ? texts[other] : undefined));
  const cells = [cell(left, right), cell(right, left)];
  if (note && left === right) cells[1].append(` (${texts[note]})`);
  return cells;
}

function sideBySide(f, pair) {
  const head = s => element("th", {}, s.name, " ", element("small", {}, s.place));
  const table = element("table", { className: "pair" },
    element("tr", {}, head(pair.other), element("th", {}), head(f.redundant)));
  for (const [statusText, isCall, left, right, note] of pair.rows) {
    const status = texts[statusText];
    const [a, b] = isCall ? callCells(left, right, note) : stepCells(status, left, right, f.suspect);
    const kind = isCall ? "call" : steps[left || right].role === "hook" ? "hooks" : "step";
    table.append(element("tr", { className: `${kind} ${status}` },
      a, element("td", { title: meanings[status] }, marks[status]), b));
  }
  const parts = pair.rows.length ? [table] : [];
  if (pair.stepsCut || pair.callsCut) {
    const what = pair.stepsCut ? "all of this pair" : "all their calls";
    parts.push(element("p", { className: pair.stepsCut ? "faint" : "faint calls-cut" }, `To see ${what}: `,
      element("code", {}, `bddup explain ${pair.other.place} ${f.redundant.place}`)));
  }
  return parts;
}
