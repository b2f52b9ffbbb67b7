// Who wrote to whom, among the given editors' senders.
// :param {source: 'history', names: ['Ada']}
UNWIND $names AS name
MATCH (:Editor:Wikiquality {name: name})-[:MESSAGED {source: $source}]->(recipient:Wikiquality)
RETURN name AS sender, collect(DISTINCT recipient.name) AS recipients
