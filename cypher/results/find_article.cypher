// :param titles => ['Rocket']
UNWIND $titles AS title
MATCH (article:Article:Wikiquality {title: title})
RETURN article.page_id AS page_id, title
