rekindle_module(render COLD)
