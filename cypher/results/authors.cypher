// An article's registered editors.
// :param {page_id: 1, with_bots: false, properties: ['coauthor_pagerank']}
MATCH (article:Wikiquality {page_id: $page_id}) WHERE article.credited_edits > 0
WITH article, COLLECT { MATCH (author)-[:MAIN_AUTHOR_OF]->(article) RETURN author } AS authors
MATCH (editor:Wikiquality)-[work:CONTRIBUTED]->(article)
WHERE $with_bots OR NOT editor.bot
RETURN editor.name AS editor, work.contribution AS contribution, work.edits AS edits, editor IN authors AS main,
       [name IN $properties | editor[name]] AS values
ORDER BY contribution DESC, edits DESC, editor
