// Remove the centralities of editors who were main authors.
// :param nulls => {coauthor_degree: null}
MATCH (editor:Editor:Wikiquality) WHERE editor.coauthor_degree IS NOT NULL
CALL (editor) { SET editor += $nulls } IN TRANSACTIONS OF 20000 ROWS
