rekindle_module(transport)
