// :param rows => [{source: 1, target: 2}]
UNWIND $rows AS row
MATCH (source:Wikiquality {page_id: row.source})
MATCH (target:Wikiquality {page_id: row.target})
CREATE (source)-[:LINKS_TO]->(target)
