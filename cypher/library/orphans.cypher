// Articles that no loaded article links to
MATCH (article:Article) WHERE NOT ()-[:LINKS_TO]->(article)
RETURN article.title AS title, article.rating AS rating, article.length AS length
ORDER BY length DESC, title
