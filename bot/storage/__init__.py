"""The database: its address, its tables and its migrations."""
