"""Which articles of a wiki are good, who made them so, and which are mis-rated."""
