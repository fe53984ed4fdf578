rekindle_module(plot COLD)
