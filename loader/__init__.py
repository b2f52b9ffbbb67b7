"""From exports and live wikis to the graph."""
