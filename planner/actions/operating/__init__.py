"""What an operator does to the whole site: backups, keys and upgrades."""
