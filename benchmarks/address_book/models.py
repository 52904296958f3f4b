from django.db import models

from benchmarks.address_book import COUNTRIES


class Contact(models.Model):
    """The drop-down lies under the email field, where an autofill list covers it."""

    name = models.CharField(max_length=100)
    postcode = models.CharField(max_length=10)
    email = models.EmailField()
    country = models.CharField(max_length=30, blank=True, choices=[(c, c) for c in COUNTRIES])
    joined = models.DateField()
    active = models.BooleanField(default=False)

    def __str__(self):
        return self.name


class Supplier(models.Model):
    code = models.CharField(max_length=20)
    name = models.CharField(max_length=100)
    email = models.EmailField()
    contract = models.FileField()

    def __str__(self):
        return self.code
