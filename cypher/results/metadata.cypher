// Which wiki the graph holds, its settings, and the state of each analysis.
MATCH (wiki:Wiki:Wikiquality)
RETURN properties(wiki) AS metadata
