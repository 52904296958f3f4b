from django.contrib import admin
from django.urls import path

from benchmarks.address_book.models import Contact, Supplier

admin.site.register([Contact, Supplier])
urlpatterns = [path("admin/", admin.site.urls)]
