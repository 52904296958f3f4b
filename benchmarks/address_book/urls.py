from django.contrib import admin
from django.urls import path

from benchmarks.address_book.models import Contact

admin.site.register(Contact)
urlpatterns = [path("admin/", admin.site.urls)]
