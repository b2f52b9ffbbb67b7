// The report's data, and the small pieces that show it. Wiki text only ever becomes text nodes.

const contents = JSON.parse(document.getElementById("contents").textContent);

/** A table of `contents` as a list of objects. */
function records({ columns, rows }) {
  return rows.map((row) => Object.fromEntries(columns.map((column, place) => [column, row[place]])));
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter((child) => child !== null));
  return node;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function button(label, onClick, attributes = {}) {
  const node = html("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", onClick);
  return node;
}

const NOTHING = "–";
const wholeNumbers = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const fractions = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

function number(value) {
  if (value === null) return NOTHING;
  if (value > 0 && value < 1e-4) return value.toExponential(1);
  return (value >= 100 ? wholeNumbers : fractions).format(value);
}

function percent(share) {
  return `${Math.round(100 * share)}%`;
}

function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A title or a user's name, isolated so that right-to-left text cannot reorder what is around it. */
function wikiText(text) {
  return html("bdi", { lang: contents.language }, text);
}

/** A link to a page of the wiki, or plain text if the wiki has no known address. */
function wikiLink(title, namespace = "") {
  if (!contents.pagePrefix) return wikiText(title);
  const path = encodeURIComponent(namespace + title.replaceAll(" ", "_")).replace(/%3A|%2F/g, decodeURIComponent);
  return html("a", { href: contents.pagePrefix + path, target: "_blank", rel: "noopener" }, wikiText(title));
}

/** Every wiki understands this English name of the namespace. */
function userLink(name) {
  return wikiLink(name, "User:");
}

function classBadge(name) {
  return name === null ? NOTHING : html("span", { class: "class" }, name);
}

function ratingChange({ rating, predicted, direction }) {
  return html("span", { class: `change ${direction}` }, `${rating} ${direction === "up" ? "↗" : "↘"} ${predicted}`);
}

/** A sentence a line, as each is a count of its own to check. */
function reasonLines({ reasons }) {
  return html("span", {}, ...reasons.split(/(?<=\. )/).map((sentence) => html("span", { class: "sentence" }, sentence)));
}

/** A label beside a bar that is `share` full. */
function measured(label, share) {
  const bar = html("progress", { value: share, "aria-hidden": "true" });
  return html("span", { class: "measured" }, html("span", {}, label), bar);
}
