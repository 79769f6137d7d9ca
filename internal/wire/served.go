package wire

// MissesToLoseASeat is how many turns in a row a person may miss in a served
// game before a bot takes the seat. Clients tell by it why a seat was lost.
const MissesToLoseASeat = 2
