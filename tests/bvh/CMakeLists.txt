rekindle_tests(bvh)
