// What is typical of each class
MATCH (article:Article) WHERE article.rating IS NOT NULL
RETURN article.rating AS rating, count(*) AS articles, percentileDisc(article.length, 0.5) AS length,
       percentileDisc(article.edits, 0.5) AS edits, percentileDisc(article.editors, 0.5) AS editors
ORDER BY length, rating
