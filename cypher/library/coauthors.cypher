// An editor's co-authors, and how many articles they share
MATCH (:Editor {name: $editor})-[:MAIN_AUTHOR_OF]->(article:Article)<-[:MAIN_AUTHOR_OF]-(other:Editor)
RETURN other.name AS editor, count(article) AS articles
ORDER BY articles DESC, editor
