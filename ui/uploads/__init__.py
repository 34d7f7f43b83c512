"""A file's way in: through the `door`, into one of the `queues`, and what its `widgets` say."""
