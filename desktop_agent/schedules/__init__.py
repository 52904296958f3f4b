"""Skills that run by themselves: at set times, or when files arrive."""
