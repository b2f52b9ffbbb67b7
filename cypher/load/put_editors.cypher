// :param rows => [{name: 'Ada', bot: false}]
UNWIND $rows AS row
MERGE (editor:Editor:Wikiquality {name: row.name})
SET editor.bot = row.bot
