// Properties that users added stay. A null in a row removes that property.
// :param rows => [{page_id: 1, title: 'Rocket', neighbour: false}]
UNWIND $rows AS row
MERGE (page:Wikiquality {page_id: row.page_id})
SET page += row {.*, neighbour: null}
FOREACH (_ IN CASE WHEN row.neighbour THEN [1] END | SET page:Neighbour REMOVE page:Article)
FOREACH (_ IN CASE WHEN NOT row.neighbour THEN [1] END | SET page:Article REMOVE page:Neighbour)
