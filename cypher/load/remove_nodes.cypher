// Remove pages and editors that the wiki no longer has. Our relationships to them are gone by now, so
// any that is left is the user's. Such a node stays, as theirs.
// :param page_ids => ['1']; :param names => ['Ada']
CALL () {
  UNWIND $page_ids AS key MATCH (node:Wikiquality {page_id: toInteger(key)}) RETURN node
  UNION ALL
  UNWIND $names AS key MATCH (node:Editor:Wikiquality {name: key}) RETURN node
}
REMOVE node:Wikiquality:Article:Neighbour:Editor
WITH node WHERE size(labels(node)) = 0 AND NOT EXISTS { (node)--() }
DELETE node
