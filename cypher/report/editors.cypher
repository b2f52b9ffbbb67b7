// The main authors with the highest value of a centrality, and what they are main authors of.
// :param {centrality: 'coauthor_pagerank', most: 100}
MATCH (editor:Editor:Wikiquality)-[:MAIN_AUTHOR_OF]->(:Wikiquality)
WITH editor, count(*) AS articles
ORDER BY coalesce(editor[$centrality], 0) DESC, articles DESC, editor.name LIMIT $most
MATCH (editor)-[work:CONTRIBUTED]->(:Article:Wikiquality)
WITH editor, articles, sum(work.contribution) AS contribution, sum(work.edits) AS edits
RETURN editor.name AS editor, editor[$centrality] AS pagerank, articles, contribution, edits
ORDER BY coalesce(pagerank, 0) DESC, articles DESC, editor
