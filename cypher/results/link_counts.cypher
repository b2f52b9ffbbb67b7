// How many loaded articles link to each article, how many it links to, and its main authors.
MATCH (article:Article:Wikiquality)
RETURN article.page_id AS page_id,
       COUNT { (article)<-[:LINKS_TO]-() } AS links_in,
       COUNT { (article)-[:LINKS_TO]->() } AS links_out,
       COUNT { (article)<-[:MAIN_AUTHOR_OF]-() } AS main_authors
