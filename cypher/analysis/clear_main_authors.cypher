MATCH (:Wikiquality)-[old:MAIN_AUTHOR_OF]->(:Wikiquality)
CALL (old) { DELETE old } IN TRANSACTIONS OF 50000 ROWS
