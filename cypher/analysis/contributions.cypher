// For each article: all registered contribution, and the editors who could be its main authors.
// :param {with_bots: false, least: 10}
MATCH (article:Article:Wikiquality)
CALL (article) {
  MATCH (editor:Wikiquality)-[work:CONTRIBUTED]->(article)
  WITH editor, work.contribution AS contribution
  WHERE contribution > 0 AND ($with_bots OR NOT editor.bot)
  RETURN sum(contribution) AS total,
         collect(CASE WHEN contribution > $least THEN editor.name END) AS editors,
         collect(CASE WHEN contribution > $least THEN contribution END) AS contributions
}
RETURN article.page_id AS page_id, total, editors, contributions
