// The articles of which an editor is a main author
MATCH (editor:Editor {name: $editor})-[:MAIN_AUTHOR_OF]->(article:Article), (editor)-[work:CONTRIBUTED]->(article)
RETURN article.title AS title, article.rating AS rating, work.contribution AS contribution, work.edits AS edits
ORDER BY contribution DESC, title
