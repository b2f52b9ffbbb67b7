// The version of Graph Data Science. Fails on a server that lacks it.
RETURN gds.version() AS version
