"""`/standings`: a server's points for the daily position, and its members' ratings."""
