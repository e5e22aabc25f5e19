"""A server's time zone."""
