rekindle_tests(film)
