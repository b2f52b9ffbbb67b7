// :param rows => [[1, ['Ada', 'Bo']]]
UNWIND $rows AS row
MATCH (article:Wikiquality {page_id: row[0]})
UNWIND row[1] AS name
MATCH (editor:Editor:Wikiquality {name: name})
CREATE (editor)-[:MAIN_AUTHOR_OF]->(article)
