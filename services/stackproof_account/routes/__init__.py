"""The account service's HTTP routes."""
