// :param rows => [[1, {score: 0.5}]]
UNWIND $rows AS row
MATCH (article:Wikiquality {page_id: row[0]})
SET article += row[1]
