"""The account service: players, passwords, tokens, roles and bans."""
