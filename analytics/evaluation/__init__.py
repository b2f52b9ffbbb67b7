"""How well each measure agrees with a wiki's ratings."""
