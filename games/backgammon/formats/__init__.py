"""One module for each way of writing a position. Readers keep the seats of the text."""
