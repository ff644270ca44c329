"""The API's calls. Each takes a caller and a request, and knows nothing of the transport."""
