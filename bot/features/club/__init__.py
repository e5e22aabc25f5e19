"""`/club`: a daily position in a server's channel, from the organiser's queue or the engine."""
