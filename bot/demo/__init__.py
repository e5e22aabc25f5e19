"""`boardbot demo`: the real bot in a simulated server, which simcord shows in a browser."""
