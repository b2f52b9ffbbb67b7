// :param keys => ['1']
UNWIND $keys AS key
MATCH (:Wikiquality {page_id: toInteger(key)})-[old:LINKS_TO]->(:Wikiquality)
CALL (old) { DELETE old } IN TRANSACTIONS OF 50000 ROWS
