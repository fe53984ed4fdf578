rekindle_module(guide FOLDERS kernels)
