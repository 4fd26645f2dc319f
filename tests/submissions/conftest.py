import pytest

pytest.register_assert_rewrite("class_of_cases")
