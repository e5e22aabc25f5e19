"""What lies behind the buttons of an analysis. Each takes what `asking.Answering` does."""
