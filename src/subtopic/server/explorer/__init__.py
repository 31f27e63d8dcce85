"""What the explorer's page asks of the server. It follows the page's needs, and is no part of the API."""
