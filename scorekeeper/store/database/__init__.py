"""The database's own affairs: connections, transactions, migrations, backups and damage."""
