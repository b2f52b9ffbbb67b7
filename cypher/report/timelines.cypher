// Each article's history in equal steps of time: [step, editor, surviving contribution, reverts].
// Only the given authors keep their names. Other registered editors are '', and unregistered ones null.
// :param {articles: [{page_id: 1, authors: ['Ada']}], steps: 100}
UNWIND $articles AS wanted
MATCH (article:Wikiquality {page_id: wanted.page_id})
CALL (article, wanted) {
  MATCH (editor:Wikiquality)-[edit:EDITED]->(article)
  WITH edit.timestamp.epochSeconds AS time, edit.longevity AS longevity, edit.revert AS revert, editor.name AS name
  WITH min(time) AS first, max(time) AS last,
       collect(CASE WHEN longevity > 0 OR revert THEN [time, name, longevity, revert] END) AS edits
  CALL (first, last, edits, wanted) {
    UNWIND edits AS edit
    WITH (edit[0] - first) * $steps / (last - first + 1) AS step,
         CASE WHEN NOT edit[1] IN wanted.authors AND edit[1] IS NOT NULL THEN '' ELSE edit[1] END AS editor,
         sum(CASE WHEN edit[2] > 0 THEN edit[2] ELSE 0 END) AS contribution,
         count(CASE WHEN edit[3] THEN 1 END) AS reverts
    ORDER BY step
    RETURN collect([step, editor, contribution, reverts]) AS steps
  }
  RETURN first, last, steps
}
RETURN wanted.page_id AS page_id, first, last, steps
