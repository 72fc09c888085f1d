"""A full hall: rate limits on, every client at one address, and all sending as their games end."""
