// An article's main authors
MATCH (editor:Editor)-[:MAIN_AUTHOR_OF]->(article:Article {title: $title}), (editor)-[work:CONTRIBUTED]->(article)
RETURN editor.name AS editor, work.contribution AS contribution, work.edits AS edits
ORDER BY contribution DESC, editor
