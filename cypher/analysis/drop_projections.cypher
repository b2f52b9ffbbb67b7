// Projections live in the server's memory, so they outlast a command that was killed.
// :param prefix => 'wikiquality-'
CALL gds.graph.list() YIELD graphName WHERE graphName STARTS WITH $prefix
CALL gds.graph.drop(graphName, false) YIELD graphName AS dropped
RETURN count(dropped) AS dropped
