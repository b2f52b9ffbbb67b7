MATCH (article:Article:Wikiquality) WHERE article.predicted IS NOT NULL
CALL (article) { REMOVE article.predicted, article.expected, article.probabilities } IN TRANSACTIONS OF 20000 ROWS
