"""Internal. The database: models, the log, summaries and migrations."""
