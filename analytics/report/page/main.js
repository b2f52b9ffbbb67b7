// The report's three lists.

const articles = records(contents.ranking);
const doubts = records(contents.misrated);
const articleByTitle = new Map(articles.map((article) => [article.title, article]));
const doubtByTitle = new Map(doubts.map((doubt) => [doubt.title, doubt]));

function opener(label, title, attributes) {
  return button(label, () => openArticle(articleByTitle.get(title), doubtByTitle.get(title)), attributes);
}

function classColumn(label, key, style = "") {
  const order = (row) => (row[key] === null ? null : contents.classes.indexOf(row[key]));
  return { label, key, style, order, show: (row) => classBadge(row[key]) };
}

/** Fills the list if the page has it, leaving out the columns that are empty throughout. */
function list(name, { columns, rows, ...options }) {
  const root = document.getElementById(`${name}-listing`);
  const used = columns.filter(({ key }) => !key || rows.some((row) => row[key] !== null));
  if (root) new Listing(root, { columns: used, rows, ...options });
}

const titleColumn = {
  label: "Title",
  key: "title",
  style: "name",
  ascending: true,
  show: ({ title }) => (contents.pagePrefix ? wikiLink(title) : opener(wikiText(title), title)),
};
const detailsColumn = {
  label: "Details",
  unseenLabel: true,
  style: "number",
  show: ({ title }) => opener("Details", title, { "aria-label": `Details of ${title}` }),
};

list("ranking", {
  rows: articles,
  searched: "title",
  sortedBy: "rank",
  columns: [
    { label: "Rank", key: "rank", style: "number", ascending: true },
    titleColumn,
    classColumn("Rating", "rating"),
    classColumn("Grade", "predicted", "medium"),
    { label: "Score", key: "score", style: "number medium" },
    {
      label: "Percentile",
      key: "percentile",
      style: "wide",
      show: ({ percentile }) => (percentile === null ? NOTHING : measured(Math.floor(percentile), percentile / 100)),
    },
    { label: "Longevity", key: "longevity", style: "number wide" },
    { label: "Edits", key: "edits", style: "number wide" },
    detailsColumn,
  ],
});

list("misrated", {
  rows: doubts,
  searched: "title",
  sortedBy: "probability",
  columns: [
    titleColumn,
    { ...classColumn("Rating → grade", "rating"), show: ratingChange },
    { label: "Probability", key: "probability", style: "number", show: (row) => percent(row.probability) },
    { label: "Reasons", style: "reasons", show: reasonLines },
    detailsColumn,
  ],
});

list("editors", {
  rows: records(contents.editors),
  searched: "editor",
  sortedBy: "pagerank",
  columns: [
    { label: "Editor", key: "editor", style: "name", ascending: true, show: (row) => userLink(row.editor) },
    { label: "PageRank", key: "pagerank", style: "number" },
    { label: "Main author of", key: "articles", style: "number" },
    { label: `Contribution (${contents.unit})`, key: "contribution", style: "number medium" },
    { label: "Edits", key: "edits", style: "number medium" },
  ],
});
