// Unrated articles, the best first
MATCH (article:Article) WHERE article.rating IS NULL AND NOT article.off_scale
RETURN article.title AS title, article.predicted AS predicted, article.percentile AS percentile
ORDER BY coalesce(article.expected, 0) DESC, coalesce(article.percentile, 0) DESC, title
