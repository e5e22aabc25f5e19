"""The time zones of a server's class and of its club."""
