"""Running a tournament."""
