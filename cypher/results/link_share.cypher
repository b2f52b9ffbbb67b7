// How many links the articles have, and how many of those lead to a loaded page.
MATCH (article:Article:Wikiquality)
RETURN sum(article.links) AS links, sum(COUNT { (article)-[:LINKS_TO]->() }) AS loaded
