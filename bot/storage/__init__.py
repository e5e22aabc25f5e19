"""The database: its address, its transactions, its migrations and its backups."""
