// Who wrote to whom.
// :param source => 'history'
MATCH (sender:Wikiquality)-[:MESSAGED {source: $source}]->(recipient:Wikiquality)
WITH sender, collect(DISTINCT recipient) AS recipients
RETURN sender.name AS sender, [recipient IN recipients | recipient.name] AS recipients
