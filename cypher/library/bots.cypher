// The editors taken for bots, the busiest first
MATCH (bot:Editor {bot: true})
OPTIONAL MATCH (bot)-[work:CONTRIBUTED]->()
RETURN bot.name AS editor, sum(work.edits) AS edits
ORDER BY edits DESC, editor
