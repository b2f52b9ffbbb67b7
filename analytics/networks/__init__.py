"""The editors' networks and their centralities."""
