// :param rows => [['Ada', {coauthor_degree: 2}]]
UNWIND $rows AS row
MATCH (editor:Editor:Wikiquality {name: row[0]})
SET editor += row[1]
