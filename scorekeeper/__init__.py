"""The Django project and its only app."""
