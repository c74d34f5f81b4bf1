"""Taking the record elsewhere: a member's export, an admin's archive, and the whole site's backup."""
