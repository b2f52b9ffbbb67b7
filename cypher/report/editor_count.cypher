// How many registered editors have edited an article.
MATCH (editor:Editor:Wikiquality) WHERE EXISTS { (editor)-[:CONTRIBUTED]->(:Article:Wikiquality) }
RETURN count(editor) AS editors
