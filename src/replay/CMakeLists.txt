rekindle_module(replay)
