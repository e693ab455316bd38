"use strict";

const ROW_HEIGHT = 18;
const SPARE_ROWS = 20;
const data = JSON.parse(document.getElementById("data").textContent);
const token = new RegExp(data.token, "g");
const columns = [];
let active = null; // the column that last had the focus

// Text only ever enters the page through here, so it is never read as markup.
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function highlighted(text) {
  const pieces = [];
  let done = 0;
  for (const match of text.matchAll(token)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    if (kind === "word") continue;
    pieces.push(text.slice(done, match.index), element("span", `mlir-${kind}`, match[0]));
    done = match.index + match[0].length;
  }
  return [...pieces, text.slice(done)];
}

const signed = (number) => (number > 0 ? `+${number}` : `${number}`);
const milliseconds = (stage) => (stage.isInput ? "" : (1000 * stage.seconds).toFixed(1));
const say = (text) => (document.getElementById("status").textContent = text);

class Column {
  constructor(stage, total) {
    this.stage = stage;
    this.previous = stage.isInput ? null : columns.at(-1);
    this.next = null;
    if (this.previous) this.previous.next = this;
    this.ops = new Set(stage.ops);
    this.modified = new Set(stage.modified);
    this.notes = new Map();
    this.lit = new Set();
    this.cursor = 0;

    const facts = `${total} ops` + (stage.isInput ? "" : `, ${milliseconds(stage)} ms`);
    const name = element("b", stage.hasFailed ? "failed" : "", stage.name + (stage.hasFailed ? " (failed)" : ""));
    const counts = Object.entries(stage.growth).map(
      ([op, count]) => `${(stage.isInput ? `${count}` : signed(count)).padStart(7)}  ${op}`,
    );
    const details = element("details", "", element("summary", "", name, facts));
    details.append(element("pre", "", counts.join("\n") || "As many of each op as before."));
    this.body = element("div", "rows");
    this.view = Object.assign(element("div", "code", this.body), { tabIndex: 0, role: "listbox" });
    this.view.ariaLabel = stage.name;
    this.section = element("section", "", details, this.view);
    this.view.onscroll = () => {
      if (Math.abs(this.view.scrollTop - this.drawnAt) > (SPARE_ROWS * ROW_HEIGHT) / 2) this.draw();
    };
    this.view.onfocus = () => (active = this);
    this.view.onkeydown = (event) => this.press(event);
    this.view.onclick = (event) => {
      const row = event.target.closest(".row");
      if (!row || !getSelection().isCollapsed) return;
      this.cursor = Number(row.dataset.index);
      this.follow();
    };
    new ResizeObserver(() => this.draw()).observe(this.view);
  }

  addNotes(stage) {
    for (const [op, severity, message] of stage.notes) {
      if (!this.notes.has(op)) this.notes.set(op, new Map());
      this.notes.get(op).set(`${stage.name}: ${message}`, severity);
    }
  }

  // A row for each line, and under an op's first line, one for each of its notes.
  get rows() {
    return (this.madeRows ??= this.stage.ops.flatMap((op, line) => {
      const text = data.texts[this.stage.texts[line]];
      const notes = [...(this.notes.get(op) ?? [])];
      this.notes.delete(op);
      const noteRow = ([note, severity]) => ({ op, severity, text: `${text.match(/^ */)}↳ ${note.replaceAll("\n", " ")}` });
      return [{ op, line, text }, ...notes.map(noteRow)];
    }));
  }

  change(op) {
    if (this.previous && !this.previous.ops.has(op)) return "added";
    return this.modified.has(op) ? "modified" : "";
  }

  draw() {
    this.drawnAt = this.view.scrollTop;
    const first = Math.max(Math.floor(this.drawnAt / ROW_HEIGHT) - SPARE_ROWS, 0);
    const count = Math.ceil(this.view.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS;
    const rows = this.isInView ? this.rows.slice(first, first + count) : [];
    this.body.style.height = `${this.rows.length * ROW_HEIGHT}px`;
    this.body.style.paddingTop = `${first * ROW_HEIGHT}px`;
    this.body.replaceChildren(...rows.map((row, offset) => this.drawRow(row, first + offset)));
    this.view.setAttribute("aria-activedescendant", this.rowId(this.cursor));
  }

  drawRow({ op, line, text, severity }, index) {
    const row = element("div", "row", ...(severity ? [text] : highlighted(text)));
    if (severity) {
      row.classList.add("note", severity);
      row.title = text.trim();
    } else {
      const change = this.change(op);
      const isDoomed = Boolean(this.next) && !this.next.ops.has(op);
      if (change) row.classList.add(change);
      row.classList.toggle("doomed", isDoomed);
      row.dataset.margin = `${line + 1} ${{ added: "+", modified: "~" }[change] ?? " "}${isDoomed ? "−" : " "}`;
    }
    row.classList.toggle("lit", this.lit.has(op));
    row.classList.toggle("cursor", index === this.cursor);
    row.dataset.index = index;
    return Object.assign(row, { id: this.rowId(index), role: "option", ariaSelected: this.lit.has(op) });
  }

  rowId(index) {
    return `row-${columns.indexOf(this)}-${index}`;
  }

  moveTo(index) {
    this.cursor = Math.max(Math.min(index, this.rows.length - 1), 0);
    const top = this.cursor * ROW_HEIGHT;
    this.view.scrollTop = Math.max(Math.min(this.view.scrollTop, top), top + ROW_HEIGHT - this.view.clientHeight);
    this.draw();
  }

  // Moves to the next row that is wanted, around the end if need be.
  seek(step, isWanted) {
    const count = this.rows.length;
    for (let distance = 1; distance <= count; distance++) {
      const index = (this.cursor + step * distance + count) % count;
      if (isWanted(this.rows[index])) {
        this.view.scrollTop = index * ROW_HEIGHT - this.view.clientHeight / 3;
        this.moveTo(index);
        return true;
      }
    }
    return false;
  }

  // Lights up the op at the cursor, its ancestors to the left and its descendants to the right.
  follow() {
    for (const column of columns) column.lit = new Set();
    this.lit.add(this.rows[this.cursor].op);
    for (let column = this; column.previous; column = column.previous) {
      column.previous.lit = new Set(column.lit);
      for (const [heir, origin] of column.stage.links) if (column.lit.has(heir)) column.previous.lit.add(origin);
    }
    for (let column = this.next; column; column = column.next) {
      column.lit = new Set(column.previous.lit);
      for (const [heir, origin] of column.stage.links) if (column.previous.lit.has(origin)) column.lit.add(heir);
    }
    const height = this.cursor * ROW_HEIGHT - this.view.scrollTop;
    let reached = 0;
    for (const column of columns) {
      const first = column.rows.findIndex((row) => column.lit.has(row.op));
      reached += first >= 0;
      if (first >= 0 && column !== this) {
        column.cursor = first;
        column.view.scrollTop = first * ROW_HEIGHT - height;
      }
      column.draw();
    }
    say(`This op is followed through ${reached} of ${columns.length} columns.`);
  }

  focus() {
    this.section.scrollIntoView({ inline: "nearest" });
    this.view.focus();
  }

  press(event) {
    const page = Math.floor(this.view.clientHeight / ROW_HEIGHT) - 1;
    const isFollowing = this.lit.size > 0;
    const isMarked = (row) => (isFollowing ? this.lit.has(row.op) : row.severity || this.change(row.op));
    const turn = (step) => {
      if (event.shiftKey) this.view.scrollLeft += 80 * step;
      else columns[columns.indexOf(this) + step]?.focus();
    };
    const action = {
      ArrowDown: () => this.moveTo(this.cursor + 1),
      ArrowUp: () => this.moveTo(this.cursor - 1),
      PageDown: () => this.moveTo(this.cursor + page),
      PageUp: () => this.moveTo(this.cursor - page),
      Home: () => this.moveTo(0),
      End: () => this.moveTo(Infinity),
      ArrowLeft: () => turn(-1),
      ArrowRight: () => turn(1),
      Enter: () => this.follow(),
      n: () => this.seek(1, isMarked),
      p: () => this.seek(-1, isMarked),
      "/": () => document.getElementById("search").select(),
      Escape: clear,
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }
}

function clear() {
  for (const column of columns) {
    column.lit = new Set();
    column.draw();
  }
  say("");
}

function addStages() {
  let total = 0;
  for (const stage of data.stages) {
    total = Object.values(stage.growth).reduce((sum, count) => sum + count, stage.isInput ? 0 : total);
    let name = stage.name;
    if (stage.ops) {
      const column = new Column(stage, total);
      columns.push(column);
      name = Object.assign(element("button", "", name), { onclick: () => column.focus() });
    }
    columns.at(-1).addNotes(stage);
    const cells = [name, milliseconds(stage), total].map((cell) => element("td", "", cell));
    if (stage.hasFailed) cells[0].append(" (failed)");
    const row = element("tr", stage.hasFailed ? "failed" : stage.ops ? "" : "idle", ...cells);
    if (!stage.ops) row.title = "It changed nothing.";
    document.getElementById("passes").append(row);
  }
}

addStages();
const main = document.querySelector("main");
main.append(...columns.map((column) => column.section));
for (const column of columns) {
  const notice = (entries) => {
    column.isInView = entries.at(-1).isIntersecting;
    column.draw();
  };
  new IntersectionObserver(notice, { root: main, rootMargin: "0px 600px" }).observe(column.section);
}
active = columns[0];
active?.focus();

Object.assign(document.getElementById("errors"), { textContent: data.errors.join("\n"), hidden: !data.errors.length });

document.getElementById("search").onkeydown = ({ key, shiftKey, target }) => {
  if (key === "Escape") active?.focus();
  if (key !== "Enter" || !active) return;
  if (active.seek(shiftKey ? -1 : 1, (row) => row.text.includes(target.value))) active.follow();
  else say(`The column “${active.stage.name}” does not have this text.`);
};

document.getElementById("theme").onclick = () => {
  const style = document.documentElement.style;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
};
