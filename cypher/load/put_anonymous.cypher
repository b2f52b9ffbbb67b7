// One node stands for all unregistered and hidden editors, so the graph holds no IP address.
MERGE (:Anonymous:Wikiquality)
