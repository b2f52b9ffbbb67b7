"""Every query as a .cypher file, and the little Python that runs them."""
