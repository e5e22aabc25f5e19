"""The running bot: its client, its list of features, its clock and its log."""
