from hypothesis import HealthCheck, settings

_PATIENT = {"deadline": None, "suppress_health_check": list(HealthCheck), "database": None}
settings.register_profile("quick", max_examples=200, derandomize=True, **_PATIENT)
settings.register_profile("long", max_examples=5_000, derandomize=False, **_PATIENT)
settings.load_profile("quick")
