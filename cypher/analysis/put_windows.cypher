// Wu's window: the registered editors of each page's last runs of edits. These are the edges of ego networks.
// :param {window: 200, with_bots: false}
MATCH (page:Wikiquality) WHERE page.page_id IS NOT NULL
CALL (page) {
  WITH page, page.runs - $window AS before_window
  MATCH (editor:Wikiquality)-[work:CONTRIBUTED]->(page)
  WHERE work.last_run > before_window AND ($with_bots OR NOT editor.bot)
  CREATE (editor)-[:RECENTLY_EDITED]->(page)
} IN TRANSACTIONS OF 500 ROWS
