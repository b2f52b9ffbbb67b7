// For each article, what its registered editors contributed in all, and the few who contributed most.
// :param {page_ids: [1], with_bots: false, most: 10}
UNWIND $page_ids AS page_id
MATCH (article:Wikiquality {page_id: page_id})
CALL (article) {
  MATCH (editor:Wikiquality)-[work:CONTRIBUTED]->(article)
  WHERE work.contribution > 0 AND ($with_bots OR NOT editor.bot)
  WITH editor.name AS name, work.contribution AS contribution, work.edits AS edits
  ORDER BY contribution DESC, edits DESC, name
  RETURN sum(contribution) AS total, collect([name, contribution, edits])[..$most] AS authors
}
RETURN page_id, total, authors
