// Remove who edited these pages, and what analyses made of that.
// :param keys => ['1']
UNWIND $keys AS key
MATCH (:Wikiquality {page_id: toInteger(key)})<-[old:EDITED|CONTRIBUTED|MAIN_AUTHOR_OF|RECENTLY_EDITED]-(:Wikiquality)
CALL (old) { DELETE old } IN TRANSACTIONS OF 50000 ROWS
