"""Who plays whom, who wins and who is placed where. Pure: no clock, no database, no I/O."""
