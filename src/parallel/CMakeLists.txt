rekindle_module(parallel FOLDERS benchmark)
