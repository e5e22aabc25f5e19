"""Everything that calls the bgsage engine. Import it only in a worker process."""
