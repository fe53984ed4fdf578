rekindle_module(transport USES core)
