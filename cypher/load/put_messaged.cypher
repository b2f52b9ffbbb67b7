// :param rows => [{sender: 'Ada', recipient: 'Bo', source: 'history', timestamp: '2020-01-01T00:00:00Z'}]
UNWIND $rows AS row
MATCH (sender:Editor:Wikiquality {name: row.sender})
MATCH (recipient:Editor:Wikiquality {name: row.recipient})
CREATE (sender)-[:MESSAGED {source: row.source, timestamp: datetime(row.timestamp)}]->(recipient)
