rekindle_module(schedule FOLDERS kernels)
