"""The workspace's copy of the wiki, from which the graph is written."""
