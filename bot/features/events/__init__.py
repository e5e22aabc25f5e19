"""A club's leagues and knockouts, and the correction of results."""
