"""Lists of entrants, read from CSV as spreadsheets and sign-up forms save it."""
