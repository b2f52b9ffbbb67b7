// The people whose work has lasted most
MATCH (editor:Editor {bot: false})-[work:CONTRIBUTED]->(:Article)
RETURN editor.name AS editor, sum(work.contribution) AS contribution, count(work) AS articles, sum(work.edits) AS edits
ORDER BY contribution DESC, editor
