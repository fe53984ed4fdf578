rekindle_tests(device)
