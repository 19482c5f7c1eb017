"""The HTTP API and the web page. docs/service.md is the manual."""
