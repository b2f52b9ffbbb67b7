// The parts that a graph in an unknown state may hold, so that each can be written again or removed.
MATCH (editor:Editor:Wikiquality)
RETURN ['editor', 'messages'] AS kinds, collect(editor.name) AS keys
UNION ALL
MATCH (page:Wikiquality) WHERE page.page_id IS NOT NULL
RETURN ['article', 'history', 'links'] AS kinds, collect(toString(page.page_id)) AS keys
