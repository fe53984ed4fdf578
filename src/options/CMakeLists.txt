rekindle_module(options COLD)
