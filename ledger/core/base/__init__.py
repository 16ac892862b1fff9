"""Values that everything else is made of: numbers, names, text, audiences and errors."""
