"""A round robin of students' checkers programs and the bots."""
