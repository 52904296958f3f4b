"""One module for each provider's SDK. Each is imported only when its provider is used."""
