"""How a made-up wiki is known, so that every output can say that it is one."""

SIMULATED_DBNAME = "simulatedwiki"
