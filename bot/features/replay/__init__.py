"""`/replay`: walking through a recorded match, and reviewing it."""
