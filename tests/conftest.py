from hypothesis import settings

# The same examples in every run. To look for new ones: pytest --hypothesis-profile=default
settings.register_profile("seeded", derandomize=True)
settings.load_profile("seeded")
