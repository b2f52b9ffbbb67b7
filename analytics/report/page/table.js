// Tables that can be sorted and searched. Only one page of rows is in the document, so length costs little.
//
// A column has a `label`, and may have: `key`, the field that it shows and sorts by; `show(row)` and
// `order(row)`, to do either differently; `style`, its cells' classes; `ascending`, if it first sorts so; and
// `unseenLabel`, if only screen readers need its label.

const PAGE_ROWS = 25;
const collator = new Intl.Collator(undefined, { numeric: true });

function tableRow(columns, row) {
  const cells = columns.map(({ key, style = "", show = () => number(row[key]) }) =>
    style === "name" ? html("th", { class: style, scope: "row" }, show(row)) : html("td", { class: style }, show(row)),
  );
  return html("tr", {}, ...cells);
}

function headingCell({ style = "" }, content) {
  return html("th", { class: style, scope: "col" }, content);
}

function plainTable(columns, rows) {
  const head = html("thead", {}, html("tr", {}, ...columns.map((column) => headingCell(column, column.label))));
  const body = html("tbody", {}, ...rows.map((row) => tableRow(columns, row)));
  return html("div", { class: "scroller" }, html("table", {}, head, body));
}

/** Without case and accents, and with underscores as spaces, as people type titles. */
function folded(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replaceAll("_", " ").toLowerCase();
}

/** Empty values come last either way, and ties keep their first order. */
function sorted(rows, { key, order = (row) => row[key] }, ascending) {
  const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);
  return rows
    .map((row) => [order(row), row])
    .sort(([a], [b]) => (a === null || b === null ? (a === null) - (b === null) : compare(a, b) * (ascending ? 1 : -1)))
    .map(([, row]) => row);
}

class Listing {
  #root;
  #columns;
  #rows;
  #headings;
  #body = html("tbody");
  #searchText;
  #ordered;
  #page = 0;

  /** `rows` come in the order of the column `sortedBy`, and are searched by the field `searched`. */
  constructor(root, { columns, rows, searched, sortedBy }) {
    this.#root = root;
    this.#columns = columns;
    this.#rows = this.#ordered = rows;
    this.#searchText = new Map(rows.map((row) => [row, folded(row[searched])]));
    this.#headings = columns.map((column, place) => {
      if (column.key) return headingCell(column, button(column.label, () => this.#sort(place)));
      return headingCell(column, html("span", column.unseenLabel ? { class: "unseen" } : {}, column.label));
    });
    const first = columns.findIndex((column) => column.key === sortedBy);
    if (first >= 0) this.#markSorted(first, columns[first].ascending);

    root.querySelector("table").append(html("thead", {}, html("tr", {}, ...this.#headings)), this.#body);
    root.querySelector(".controls").addEventListener("input", () => this.#show(0));
    root.querySelector(".previous").addEventListener("click", () => this.#show(this.#page - 1));
    root.querySelector(".next").addEventListener("click", () => this.#show(this.#page + 1));
    this.#show(0);
  }

  #sort(place) {
    const now = this.#headings[place].getAttribute("aria-sort");
    const ascending = now ? now === "descending" : this.#columns[place].ascending;
    this.#ordered = sorted(this.#rows, this.#columns[place], ascending);
    this.#markSorted(place, ascending);
    this.#show(0);
  }

  #markSorted(place, ascending) {
    for (const heading of this.#headings) heading.removeAttribute("aria-sort");
    this.#headings[place].setAttribute("aria-sort", ascending ? "ascending" : "descending");
  }

  #matching() {
    const words = folded(this.#root.querySelector("input").value).split(/\s+/);
    const choice = this.#root.querySelector("select");
    const [column, chosen] = [choice?.dataset.column, choice?.value];
    return this.#ordered.filter(
      (row) => (!chosen || row[column] === chosen) && words.every((word) => this.#searchText.get(row).includes(word)),
    );
  }

  #show(page) {
    const rows = this.#matching();
    const start = page * PAGE_ROWS;
    const end = Math.min(start + PAGE_ROWS, rows.length);
    this.#page = page;
    this.#body.replaceChildren(...rows.slice(start, end).map((row) => tableRow(this.#columns, row)));
    this.#root.querySelector("[role=status]").textContent = rows.length
      ? `${number(start + 1)}–${number(end)} of ${number(rows.length)}`
      : "Nothing matches.";
    this.#root.querySelector(".previous").disabled = page === 0;
    this.#root.querySelector(".next").disabled = end === rows.length;
  }
}
