"""What only a server needs, around uvicorn and a2wsgi. `routing` shows the way of a request."""
