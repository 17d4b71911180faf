"""Old results in a spreadsheet, and a table's own results as one."""
