"""Learning a wiki's ratings, and finding the ones that look wrong."""
