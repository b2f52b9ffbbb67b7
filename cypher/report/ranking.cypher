// The articles with these titles, and then the best-ranked ones, until there are enough.
// :param {titles: ['Rocket'], most: 100}
MATCH (article:Article:Wikiquality)
WITH article ORDER BY article.title IN $titles DESC, article.rank, article.title LIMIT $most
RETURN article.page_id AS page_id, article.rank AS rank, article.title AS title, article.rating AS rating,
       article.predicted AS predicted, article.score AS score, article.percentile AS percentile,
       article.longevity AS longevity, article.edits AS edits, article.editors AS editors,
       coalesce(article.credited_edits, 0) > 0 AS credited
ORDER BY rank, title
