"""A page as HTML: the templates, the stylesheets, and where each link leads."""
