// Raw values for a projected network. analytics/networks checks and scales them.
// :param {graph: 'example', settings: {}}
CALL gds.pageRank.stream($graph, $settings) YIELD nodeId, score
RETURN collect(nodeId) AS nodes, collect(score) AS scores
