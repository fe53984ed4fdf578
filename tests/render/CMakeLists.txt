rekindle_tests(render)
