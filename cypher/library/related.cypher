// The articles that share most main authors with one
MATCH (:Article {title: $title})<-[:MAIN_AUTHOR_OF]-(editor:Editor)-[:MAIN_AUTHOR_OF]->(other:Article)
RETURN other.title AS title, other.rating AS rating, count(editor) AS shared_authors
ORDER BY shared_authors DESC, title
