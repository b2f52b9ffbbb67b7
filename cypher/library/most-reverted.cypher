// The articles with most reverts
MATCH (article:Article) WHERE article.reverts > 0
RETURN article.title AS title, article.reverts AS reverts, article.edits AS edits
ORDER BY reverts DESC, title
