from tests.small_library import small  # noqa: F401
