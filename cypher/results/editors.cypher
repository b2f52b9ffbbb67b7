// The main authors, with how many articles they are that of, and any of their properties.
// :param properties => ['coauthor_pagerank']
MATCH (editor:Editor:Wikiquality)-[:MAIN_AUTHOR_OF]->(:Wikiquality)
WITH editor, count(*) AS articles
RETURN editor.name AS editor, articles, [name IN $properties | editor[name]] AS values
