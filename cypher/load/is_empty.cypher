// Whether the bulk importer would destroy nothing.
RETURN NOT EXISTS { MATCH () } AS empty
