"""A server of the Model Context Protocol, through which an agent surveys many texts without reading them all."""
