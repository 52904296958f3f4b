"""The smallest Django project with a stock admin, for `benchmarks.django_admin`."""

COUNTRIES = ("Austria", "Côte d'Ivoire", "France", "Germany", "Guinea", "Guinea-Bissau")
