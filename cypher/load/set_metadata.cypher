// :param changes => {name: 'Wikipedia'}
MERGE (wiki:Wiki:Wikiquality)
SET wiki += $changes
