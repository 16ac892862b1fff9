"""What the GM posts to the table: reports, forms, reminders and letters."""
