// :param keys => ['Ada']
UNWIND $keys AS key
MATCH (:Editor:Wikiquality {name: key})<-[old:MESSAGED]-(:Wikiquality)
CALL (old) { DELETE old } IN TRANSACTIONS OF 50000 ROWS
