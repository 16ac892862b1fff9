"""What a page hands to its template."""

Context = dict[str, object]  # every page's has a "title"
