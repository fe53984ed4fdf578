rekindle_tests(device USES device)
