// Not a uniqueness constraint, which would bind the user's own nodes of this label too.
CREATE INDEX wikiquality_name IF NOT EXISTS FOR (editor:Editor) ON (editor.name)
