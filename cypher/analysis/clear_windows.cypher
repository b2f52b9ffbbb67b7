MATCH (:Wikiquality)-[old:RECENTLY_EDITED]->(:Wikiquality)
CALL (old) { DELETE old } IN TRANSACTIONS OF 50000 ROWS
