// Every edit to these articles, oldest first. An unregistered or hidden editor has no name.
// :param page_ids => [1]
UNWIND $page_ids AS page_id
MATCH (editor:Wikiquality)-[edit:EDITED]->(:Wikiquality {page_id: page_id})
WITH page_id, edit.timestamp.epochSeconds AS time, edit.revision_id AS revision, editor, edit
ORDER BY time, revision
RETURN page_id, collect([time, revision, editor.name, coalesce(editor.bot, false), edit.longevity, edit.revert]) AS edits
