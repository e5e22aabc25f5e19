"""`/help`: an overview, and a page for each topic that the features declare."""
