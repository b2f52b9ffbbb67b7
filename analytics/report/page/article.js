// The sheet that shows one article.

const dialog = document.getElementById("article");
const articleBody = document.getElementById("article-body");

dialog.querySelector(".close").addEventListener("click", () => dialog.close());
dialog.addEventListener("click", (event) => {
  if (event.target === dialog) dialog.close(); // the backdrop: the sheet covers the rest
});

/** `doubt` is the article's row of the mis-rated list, if it has one. */
function openArticle(article, doubt) {
  document.getElementById("article-title").replaceChildren(wikiLink(article.title));
  articleBody.replaceChildren(articleFigures(article));
  if (doubt) articleBody.append(html("p", { class: "notice" }, ratingChange(doubt), reasonLines(doubt)));
  dialog.showModal(); // before the chart, which is drawn to the sheet's width
  if (article.credited) {
    articleBody.append(html("h3", {}, "Timeline"), ...timelinePart(article));
    articleBody.append(html("h3", {}, "Authors"), ...authorsPart(article));
  } else {
    articleBody.append(html("p", {}, "Its history is not loaded, so it has no authors and no timeline."));
  }
  dialog.scrollTop = 0;
}

function articleFigures(article) {
  const figures = [
    ["Rank", article.rank],
    ["Rating", article.rating],
    ["Grade", article.predicted],
    ["Score", article.score],
    ["Longevity", article.longevity],
    ["Edits", article.edits],
    ["Editors", article.editors],
  ];
  const figure = ([label, value]) =>
    html("div", {}, html("dt", {}, label), html("dd", {}, typeof value === "number" ? number(value) : value));
  return html("dl", { class: "figures" }, ...figures.filter(([, value]) => value !== null).map(figure));
}

function timelinePart({ page_id, title }) {
  const timeline = contents.timelines[page_id];
  if (!timeline) return [leftOut("timeline --output timeline.png", title)];
  if (!timeline.bands.length) return [html("p", {}, "Nothing of its edits survived.")];
  const caption = `Surviving contribution so far, in ${contents.unit}. A taller tick stands for more reverts.`;
  return [
    timelineChart(timeline, articleBody.clientWidth),
    timelineLegend(timeline),
    html("p", { class: "quiet" }, caption),
  ];
}

function authorsPart({ page_id, title }) {
  const authors = contents.authors[page_id];
  if (!authors) return [leftOut("authors", title)];
  if (!authors.leading.length) return [html("p", {}, "No registered editor is credited with it.")];
  const columns = [
    { label: "Editor", style: "name", show: ({ name }) => userLink(name) },
    { label: "Share", show: ({ share }) => measured(percent(share), share) },
    { label: "Contribution", key: "contribution", style: "number medium" },
    { label: "Edits", key: "edits", style: "number" },
  ];
  const rows = authors.leading.map(([name, contribution, edits]) => ({
    name,
    contribution,
    edits,
    share: contribution / (authors.total || 1),
  }));
  const caption = ["Shares are of what registered editors contributed. ", command("authors", title), " lists them all."];
  return [plainTable(columns, rows), html("p", { class: "quiet" }, ...caption)];
}

function leftOut(verb, title) {
  return html("p", {}, "Left out to keep this file small. Run ", command(verb, title));
}

/** Quoted for a POSIX shell, so that pasting it runs nothing that a title holds. */
function command(verb, title) {
  const quoted = `'${title.replaceAll("'", "'\\''")}'`;
  return html("code", {}, `wikiquality ${verb} ${title.startsWith("-") ? "-- " : ""}${quoted}`);
}
