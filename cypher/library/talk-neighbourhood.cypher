// Whom an editor writes to and hears from, by edits to user talk pages
MATCH (self:Editor {name: $editor})-[message:MESSAGED {source: 'history'}]-(other:Editor) WHERE other <> self
WITH other, count(message) AS messages, count(CASE WHEN startNode(message) = self THEN 1 END) AS sent
RETURN other.name AS editor, sent, messages - sent AS received
ORDER BY sent + received DESC, editor
