// What was loaded, by rating and grade. The rating of a list or the like is null, as is a missing one.
MATCH (article:Article:Wikiquality)
RETURN article.rating AS rating, article.predicted AS predicted, count(*) AS articles,
       sum(article.edits) AS edits, sum(article.reverts) AS reverts
