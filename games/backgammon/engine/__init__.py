"""Everything that calls the bgsage engine. Call it only in a worker process."""
