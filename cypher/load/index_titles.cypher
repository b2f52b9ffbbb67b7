// Not a uniqueness constraint, which would bind the user's own nodes of this label too.
CREATE INDEX wikiquality_title IF NOT EXISTS FOR (article:Article) ON (article.title)
