"""From the graph to authors, scores, motifs, grades and reports."""
