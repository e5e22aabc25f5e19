"""Runs a teacher's tests, in an instance that holds none of the student's code."""
