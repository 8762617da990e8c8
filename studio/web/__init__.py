"""The web server that the browser source and the gallery's page are both built on."""
