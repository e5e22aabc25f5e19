"""The connection to Discord, and the one place where replies are sent."""
