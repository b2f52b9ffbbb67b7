// An article, its recent editors, and the linked articles that they also edited
MATCH own = (editor:Editor)-[:RECENTLY_EDITED]->(ego:Article {title: $title})
OPTIONAL MATCH shared = (editor)-[:RECENTLY_EDITED]->(linked) WHERE (ego)-[:LINKS_TO]->(linked)
RETURN own, shared
